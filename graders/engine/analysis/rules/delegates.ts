import { ts } from "ts-morph";
import { InputError } from "../../model/errors.js";
import type { UseOf } from "../../model/rule-options.js";
import { didYouMean } from "../../model/wording.js";
import { nameOf, nodesOf } from "../declarations.js";
import { locationOf } from "../symbols.js";
import type { Codebase } from "./codebase.js";
import { framesFrom, type Frame } from "./flow/frame.js";
import type { Known } from "./flow/known.js";
import { isFunction, parametersOf } from "./flow/syntax.js";
import { inSourceOrder, problemAt, type Rule } from "./rule.js";
import { formulas, isInlineCallback, repeatedWork } from "./work.js";

type Use = UseOf<"delegates">;

/** The template says which parameter is meant, since students may rename it. */
function parameterIndex(use: Use, own: ts.Node, code: Codebase): number {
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
function optionalType(node: ts.Node, index: number, checker: ts.TypeChecker): ts.Type | undefined {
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

/** Follows helpers, but not those that only supply the parameter, nor what the template declares. */
function workingFrames(start: Frame, parameter: ts.Type, code: Codebase): Frame[] {
  const { checker } = code;
  const resultOf = (node: ts.Node | undefined): ts.Type | undefined =>
    node && isFunction(node)
      ? checker.getSignatureFromDeclaration(node)?.getReturnType().getNonNullableType()
      : undefined;
  const own = new Set(start.calls.map(({ callee }) => callee.code));
  const isDistinct = parameter.isClassOrInterface() && ![...own].some((node) => resultOf(node) === parameter);
  const declared = code.templateCode();
  const suppliesParameter = (node: ts.Node): boolean =>
    isDistinct && !isInlineCallback(node) && resultOf(node) === parameter;
  return framesFrom(start, ({ callee: { code: node } }) => {
    return !node || own.has(node) || !(declared.has(node) || suppliesParameter(node));
  });
}

function without(nodes: ReadonlySet<ts.Node>, others: ReadonlySet<ts.Node>): ts.Node[] {
  return inSourceOrder([...nodes].filter((node) => !others.has(node)));
}

/** The work that only one of the two cases does. */
function unshared(absent: Frame[], given: Frame[], code: Codebase): { absent: ts.Node[]; given: ts.Node[] } {
  const split = (a: Set<ts.Node>, b: Set<ts.Node>): { absent: ts.Node[]; given: ts.Node[] } => ({
    absent: without(a, b),
    given: without(b, a),
  });
  const [absentWork, givenWork] = [repeatedWork(absent, code.names), repeatedWork(given, code.names)];
  if (absentWork.size + givenWork.size > 0) return split(absentWork, givenWork);
  // A formula on one side alone is a default value, or one more step.
  const givenFormulas = formulas(given);
  const only = split(formulas(absent), givenFormulas);
  const isApart =
    only.given.length > 0 && (only.absent.length > 0 || only.given.length === givenFormulas.size);
  return isApart ? only : { absent: [], given: [] };
}

export const delegates: Rule<"delegates"> = {
  title: (use) => `${use.in} runs the same code with and without ${use.parameter}`,
  advice: (use) =>
    `Write the computation once. When ${use.parameter} is left out, work out the value to use in its place, and go on to that same code.`,
  check(use, code) {
    const { declaration, definition } = code.target(use.in);
    const index = parameterIndex(use, definition.compilerNode, code);
    const type = index < 0 ? undefined : optionalType(definition.compilerNode, index, code.checker);
    if (!type)
      return [
        problemAt(declaration.compilerNode, `${use.in} has no optional parameter for ${use.parameter}.`),
      ];

    const earlier = Array.from({ length: index }, () => undefined);
    const value: Known = type.flags & ts.TypeFlags.Object ? { kind: "object" } : { kind: "present" };
    const framesWith = (known: (Known | undefined)[]): Frame[] =>
      workingFrames(code.enter(use.in, known), type, code);
    const { absent, given } = unshared(framesWith(earlier), framesWith([...earlier, value]), code);
    const [[copy], [original]] = [absent, given];
    if (!copy)
      return original
        ? [problemAt(original, `This computation is not reached when ${use.parameter} is left out.`)]
        : [];
    const other = original && locationOf(original);
    const twin = other ? `, beside the one at ${other.file}:${other.line}` : "";
    return [
      problemAt(
        copy,
        `This runs only when ${use.parameter} is left out, so it is a second copy of the computation${twin}.`,
      ),
    ];
  },
};
