import { ts } from "ts-morph";
import { hasModifier, nameOf } from "../declarations.js";
import type { Codebase } from "./codebase.js";
import { propertyParametersOf } from "./flow/classes.js";
import { ownCode } from "./scope.js";

export type Field = ts.PropertyDeclaration | ts.ParameterDeclaration;

/** The instance fields of a class, with its parameter properties and those that it inherits. */
export function fieldsOf(className: string, code: Codebase): Field[] {
  const fields = ownCode(className, code)
    .filter(ts.isClassLike)
    .flatMap((node) => [
      ...node.members
        .filter(ts.isPropertyDeclaration)
        .filter((member) => !hasModifier(member, ts.ModifierFlags.Static | ts.ModifierFlags.Abstract)),
      ...propertyParametersOf(node),
    ]);
  const names = fields.map(nameOf);
  return fields.filter((field, index) => names.indexOf(nameOf(field)) === index);
}
