import { isJavaScript } from "../../model/languages.js";
import { ts } from "../compiler.js";
import { hasModifier, isPublicMember, nameOf } from "../declarations.js";
import type { Codebase } from "./codebase.js";
import { fieldsOf } from "./fields.js";
import { Closure, framesFrom } from "./flow/frame.js";
import { ANY_KEY, BoundFunction, type AbstractObject } from "./flow/values.js";
import { problemAt, type Rule } from "./rule.js";
import { ownCode } from "./scope.js";

function isGivenFunctions(instance: AbstractObject, key: string): boolean {
  const { values } = instance.field(key);
  return (
    values.length > 0 && values.every((value) => value instanceof Closure || value instanceof BoundFunction)
  );
}

function holdsFunction(field: ts.Declaration, instance: AbstractObject, { checker }: Codebase): boolean {
  const type = checker.getTypeAtLocation(field).getNonNullableType();
  if (type.getCallSignatures().length + type.getConstructSignatures().length > 0) return true;
  if (type.getSymbol()?.name === "Function") return true;
  return isGivenFunctions(instance, nameOf(field) ?? ANY_KEY);
}

/** Finds fields that are assigned but never declared. They have no modifier, so they are public. */
function undeclaredFields(
  classes: readonly ts.Node[],
  instance: AbstractObject,
  code: Codebase,
): Map<string, ts.Node> {
  const declared = new Set(
    classes
      .filter(ts.isClassLike)
      .flatMap((node) => [...(code.flow.classes.get(node)?.instance.declared ?? [])]),
  );
  // A built-in base class, such as Error, has fields of its own.
  for (const node of classes) {
    for (const { name, valueDeclaration } of code.checker.getTypeAtLocation(node).getProperties()) {
      if (valueDeclaration && !code.names.isOwn(valueDeclaration)) declared.add(name);
    }
  }
  const writes = framesFrom(code.flow.modules)
    .filter((frame) => ts.findAncestor(frame.code, (above) => classes.includes(above)))
    .flatMap(({ accesses, self }) =>
      accesses.filter(({ kind, target }) => kind === "write" && target === self && self.has(instance)),
    )
    .filter(({ key }) => key !== ANY_KEY && !declared.has(key) && !isGivenFunctions(instance, key));
  return new Map(writes.reverse().map(({ key, node }) => [key, node]));
}

function inJavaScript(node: ts.Node): string {
  return isJavaScript(node.getSourceFile().fileName)
    ? " In JavaScript, a private field's name starts with #."
    : "";
}

export const hiddenState: Rule<"hidden-state"> = {
  title: (use) => `${use.in} hides its state`,
  advice: () =>
    "Put private before each field that holds data. Other code can ask for the value through a method.",
  check(use, code) {
    const classes = ownCode(use.in, code);
    const { instance } = code.classNamed(use.in);
    const exposed = fieldsOf(use.in, code).filter(
      (field) => isPublicMember(field) && !holdsFunction(field, instance, code),
    );
    return [
      ...exposed.map((field) =>
        problemAt(
          field,
          `The field ${nameOf(field)} is public${hasModifier(field, ts.ModifierFlags.Readonly) ? ", and readonly does not hide it" : ""}.${inJavaScript(field)}`,
        ),
      ),
      ...[...undeclaredFields(classes, instance, code)].map(([key, node]) =>
        problemAt(
          node,
          `The field ${key} is not declared in the class, so it is public.${inJavaScript(node)}`,
        ),
      ),
    ];
  },
};
