import { ts } from "../compiler.js";
import { Closure, framesFrom, type Call, type Frame } from "./flow/frame.js";
import { withoutWrappers } from "./flow/syntax.js";
import { allArguments } from "./flow/values.js";

/** A call whose receiver was guessed from the member's name does not prove recursion. */
function isSure({ node, caller: { flow } }: Call): boolean {
  return !flow.guesses.has(ts.isCallExpression(node) ? withoutWrappers(node.expression) : node);
}

/** The calls that lead back into a frame that is still running. */
function callsClosingCycles(start: Frame): Call[] {
  const closing: Call[] = [];
  const state = new Map<Frame, "running" | "done">([[start, "running"]]);
  const stack = [{ frame: start, pending: start.calls.filter(isSure) }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const call = top.pending.pop();
    if (!call) {
      state.set(top.frame, "done");
      stack.pop();
    } else if (state.get(call.callee) === "running") closing.push(call);
    else if (!state.has(call.callee)) {
      state.set(call.callee, "running");
      stack.push({ frame: call.callee, pending: call.callee.calls.filter(isSure) });
    }
  }
  return closing;
}

function callbacksGivenTo(frame: Frame): ts.Node[] {
  const call = frame.entry?.caller.calls.find(({ callee }) => callee === frame);
  const values = call ? allArguments(call.args).flatMap((set) => set.values) : [];
  return values.flatMap((value) => (value instanceof Closure ? [value.node] : []));
}

/** Whether `frame` is `ancestor`, or was called from it directly or indirectly. */
function isBelow(frame: Frame | undefined, ancestor: Frame): boolean {
  while (frame && frame !== ancestor) frame = frame.entry?.caller;
  return frame !== undefined;
}

/** Whether a function calls itself. In `times(3, () => times(4, step))` only the caller's callback does. */
function reentersItself({ caller, callee }: Call): boolean {
  const between = new Set<ts.Node | undefined>();
  for (let above: Frame | undefined = caller; above; above = above.entry?.caller) {
    const isSame =
      above.code === callee.code && (above.outer === callee.outer || isBelow(callee.outer, above));
    if (isSame) return !callbacksGivenTo(above).some((node) => between.has(node));
    between.add(above.code);
  }
  return false;
}

/** The calls by which a function that `start` reaches calls itself, directly or not. */
export function recursiveCalls(start: Frame): Call[] {
  const frames = framesFrom(start, (call) => isSure(call) && !reentersItself(call));
  const direct = frames.flatMap(({ calls }) => calls.filter((call) => isSure(call) && reentersItself(call)));
  return direct.length > 0 ? direct : callsClosingCycles(start);
}
