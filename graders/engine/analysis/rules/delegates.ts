import type { Problem } from "../../model/item.js";
import { ts } from "../compiler.js";
import { locationOf } from "../symbols.js";
import type { Codebase } from "./codebase.js";
import { isComputation } from "./computation.js";
import { framesFrom, type Frame } from "./flow/frame.js";
import type { Known } from "./flow/known.js";
import { isFunction } from "./flow/syntax.js";
import { Marker } from "./flow/values.js";
import { optionalType, parameterIndex } from "./optional-parameter.js";
import { inSourceOrder, problemAt, type Rule } from "./rule.js";
import { formulas, isInlineCallback, repeatedWork, type Work } from "./work.js";

/** The code that runs only when the parameter is absent, and the code that runs only when it is given. */
interface Unshared {
  absent: ts.Node[];
  given: ts.Node[];
}

/** The method's frames and its helpers', except those that supply the parameter or are in the template. */
function workingFrames(start: Frame, parameter: ts.Type, code: Codebase): Frame[] {
  const { checker } = code;
  const resultOf = (node: ts.Node | undefined): ts.Type | undefined =>
    node && isFunction(node)
      ? checker.getSignatureFromDeclaration(node)?.getReturnType().getNonNullableType()
      : undefined;
  const own = new Set(start.calls.map(({ callee }) => callee.code));
  const isDistinct = parameter.isClassOrInterface() && ![...own].some((node) => resultOf(node) === parameter);
  const declared = code.flow.publicCode;
  const suppliesParameter = (node: ts.Node): boolean =>
    isDistinct && !isInlineCallback(node) && resultOf(node) === parameter;
  return framesFrom(start, ({ callee: { code: node } }) => {
    return !node || own.has(node) || !(declared.has(node) || suppliesParameter(node));
  });
}

function split(absent: readonly ts.Node[], given: readonly ts.Node[]): Unshared {
  const [inAbsent, inGiven] = [new Set(absent), new Set(given)];
  return {
    absent: inSourceOrder(absent.filter((node) => !inGiven.has(node))),
    given: inSourceOrder(given.filter((node) => !inAbsent.has(node))),
  };
}

/** The nodes that contain a use of an item which the method gets from calling itself. */
function aroundOwnResult(frames: readonly Frame[], method: ts.Node, { flow }: Codebase): Set<ts.Node> {
  const item = new Marker(method);
  for (const { node, caller, callee } of frames.flatMap(({ calls }) => calls)) {
    if (callee.code !== method) continue;
    caller.expressions.get(node)?.add(caller.make("collection", node, [caller.newSet().add(item)]));
  }
  flow.worklist.finish();
  const around = new Set<ts.Node>();
  for (const { expressions } of frames)
    for (const [node, set] of expressions) if (set.has(item)) around.add(node);
  for (const node of around) if (node.parent) around.add(node.parent);
  return around;
}

function unshared(absent: Frame[], given: Frame[], method: ts.Node, code: Codebase): Unshared {
  const { names } = code;
  // A loop over the method's own result is a further step, not a second copy of the computation.
  const further = aroundOwnResult([...absent, ...given], method, code);
  const workOf = (frames: Frame[]): Work[] =>
    repeatedWork(frames, names).filter((work) => !further.has(work));
  const [absentWork, givenWork] = [workOf(absent), workOf(given)];
  const computations = new Set(
    [...new Set([...absentWork, ...givenWork])].filter((work) => isComputation(work, names)),
  );
  const isMain = (work: Work): boolean => computations.has(work);
  if (computations.size > 0) return split(absentWork.filter(isMain), givenWork.filter(isMain));

  // There is no real computation, so simpler steps are compared. An extra step in only one case is allowed, because it
  // supplies a default value or adds to the shared result.
  const givenSteps = [...givenWork, ...formulas(given)];
  const only = split([...absentWork, ...formulas(absent)], givenSteps);
  const isApart =
    only.given.length > 0 && (only.absent.length > 0 || only.given.length === new Set(givenSteps).size);
  return isApart ? only : { absent: [], given: [] };
}

function problemsOf({ absent: [copy], given: [original] }: Unshared, parameter: string): Problem[] {
  if (!copy)
    return original
      ? [problemAt(original, `This computation is not reached when ${parameter} is left out.`)]
      : [];
  const other = original && locationOf(original);
  const counterpart = other ? `, beside the one at ${other.file}:${other.line}` : "";
  return [
    problemAt(
      copy,
      `This runs only when ${parameter} is left out, so it is a second copy of the computation${counterpart}.`,
    ),
  ];
}

export const delegates: Rule<"delegates"> = {
  title: (use) => `${use.in} runs the same code with and without ${use.parameter}`,
  advice: (use) =>
    `Write the computation once. When ${use.parameter} is left out, work out the value to use in its place, and go on to that same code.`,
  check(use, code) {
    const { declaration, definition } = code.target(use.in);
    const method = definition.compilerNode;
    const index = parameterIndex(use, method, code);
    const type = index < 0 ? undefined : optionalType(method, index, code.checker);
    if (!type)
      return [problemAt(declaration.compilerNode, `${use.in} has no optional parameter ${use.parameter}.`)];

    const earlier = Array.from({ length: index }, () => undefined);
    const value: Known = type.flags & ts.TypeFlags.Object ? { kind: "object" } : { kind: "present" };
    const absent = workingFrames(code.enter(use.in, earlier), type, code);
    const given = workingFrames(code.enter(use.in, [...earlier, value]), type, code);
    return problemsOf(unshared(absent, given, method, code), use.parameter);
  },
};
