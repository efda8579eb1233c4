import { InputError } from "../../model/errors.js";
import type { UseOf } from "../../model/rule-options.js";
import { didYouMean } from "../../model/wording.js";
import { ts } from "../compiler.js";
import { nameOf, nodesOf } from "../declarations.js";
import type { Codebase } from "./codebase.js";
import { isFunction, parametersOf } from "./flow/syntax.js";

/** The parameter's position is taken from the template, because students may rename it. */
export function parameterIndex(use: UseOf<"delegates">, own: ts.Node, code: Codebase): number {
  const declared = code.templateDeclarations
    .filter(({ symbol }) => symbol === use.in)
    .map(({ node }) => node);
  const signatures = (declared.length > 0 ? declared : [own]).map((node) =>
    nodesOf(node).find(ts.isFunctionLike),
  );
  const lists = signatures.map(
    (signature) => signature?.parameters.flatMap((parameter) => nameOf(parameter) ?? "") ?? [],
  );
  const index = Math.max(
    ...lists.map((names) => names.filter((name) => name !== "this").indexOf(use.parameter)),
  );
  if (index >= 0 || declared.length === 0) return index;
  throw new InputError(
    `A "delegates" rule in rubric.json names the parameter "${use.parameter}", which ${use.in} does not have in the template. Correct the name.${didYouMean(use.parameter, lists.flat())}`,
  );
}

/** The type of the parameter, or none if the function cannot be called both with and without it. */
export function optionalType(node: ts.Node, index: number, checker: ts.TypeChecker): ts.Type | undefined {
  if (!isFunction(node)) return checker.getAnyType();
  const parameters = parametersOf(node);
  const parameter = parameters[index];
  const takesAny = parameters.at(-1)?.dotDotDotToken && parameters.length <= index + 1;
  const readsArguments = (): boolean =>
    nodesOf(node).some((part) => ts.isIdentifier(part) && part.text === "arguments");
  if (takesAny || (!parameter && readsArguments())) return checker.getAnyType();
  const type = parameter && checker.getTypeAtLocation(parameter);
  const isOptional =
    type && (parameter.initializer ?? checker.isTypeAssignableTo(checker.getUndefinedType(), type));
  return isOptional ? type.getNonNullableType() : undefined;
}
