import { ts } from "../compiler.js";
import { hasModifier, nameOf } from "../declarations.js";
import type { Codebase } from "./codebase.js";
import { propertyParametersOf } from "./flow/classes.js";
import { ownCode } from "./scope.js";

export type Field = ts.PropertyDeclaration | ts.ParameterDeclaration | ts.PropertyAccessExpression;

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

/** In JavaScript, the first assignment to `this.name` declares a field. */
export function assignedFieldsOf(className: string, code: Codebase): Field[] {
  return ownCode(className, code)
    .filter(ts.isClassLike)
    .flatMap((node) => {
      const { symbol } = code.checker.getTypeAtLocation(node);
      return code.checker.getDeclaredTypeOfSymbol(symbol).getProperties();
    })
    .flatMap(({ valueDeclaration: node }) =>
      node && ts.isBinaryExpression(node) && ts.isPropertyAccessExpression(node.left) ? [node.left] : [],
    );
}

export function typeOfField(field: Field, checker: ts.TypeChecker): ts.Type {
  // Where it is assigned, a field of JavaScript has no type yet.
  const symbol = ts.isPropertyAccessExpression(field) ? checker.getSymbolAtLocation(field.name) : undefined;
  return symbol ? checker.getTypeOfSymbol(symbol) : checker.getTypeAtLocation(field);
}
