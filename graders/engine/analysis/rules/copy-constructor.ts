import { ts } from "../compiler.js";
import { outerNameOf } from "./codebase.js";
import { framesFrom, type Call, type Frame } from "./flow/frame.js";
import { UNDEFINED } from "./flow/known.js";
import { areEqual } from "./flow/operators.js";
import { AbstractObject, allArguments, Marker } from "./flow/values.js";
import { inSourceOrder, problemAt, type Rule } from "./rule.js";

/** Marks what each `new` makes, since the flow has one value for all the objects of a class. */
function markConstructions(frames: readonly Frame[]): Map<Marker, Call> {
  const markers = new Map<Marker, Call>();
  for (const call of frames.flatMap(({ calls }) => calls)) {
    if (!ts.isNewExpression(call.node)) continue;
    const marker = new Marker(call.node);
    call.caller.expressions.get(call.node)?.add(marker);
    markers.set(marker, call);
  }
  return markers;
}

function takesOnly(self: Marker, { args }: Call, made: ReadonlyMap<Marker, Call>): boolean {
  const [first] = allArguments(args);
  const isAlone =
    args.known?.slice(1).every((known) => areEqual(known, UNDEFINED)) ?? args.positional.length <= 1;
  return isAlone && first?.has(self) === true && ![...made.keys()].some((marker) => first.has(marker));
}

export const copyConstructor: Rule<"copy-constructor"> = {
  title: (use) => `${use.in} returns what the copy constructor makes`,
  advice: (use) => `Return new ${outerNameOf(use.in)}(this), so that the copying is written in one place.`,
  check(use, code) {
    const className = outerNameOf(use.in);
    const method = code.target(use.in).declaration.compilerNode;
    const start = code.enter(use.in);
    const { construction } = code.classNamed(className);
    const self = new Marker(method);
    // An arrow property takes its `this` from the constructor.
    for (const { callee } of start.calls) callee.self.add(self);
    start.self.add(self);
    const made = markConstructions(framesFrom(start));
    code.flow.worklist.finish();

    const returned = [...made].filter(([marker]) => start.result.has(marker)).map(([, call]) => call);
    const copies = returned.filter((call) => call.callee === construction && takesOnly(self, call, made));
    const wrong = [
      ...returned.filter(
        (call) => !copies.some(({ node, caller }) => node === call.node && caller === call.caller),
      ),
      ...start.result.values.flatMap((value) =>
        value instanceof AbstractObject ? (value.origin ?? []) : [],
      ),
    ];
    if (wrong.length > 0) {
      const message = `${use.in} returns this object, which is not made by new ${className}(this).`;
      return inSourceOrder(wrong.map(({ node }) => node)).map((node) => problemAt(node, message));
    }
    if (start.result.has(self))
      return [problemAt(method, `${use.in} can return the object itself, which is no copy.`)];
    return copies.length > 0
      ? []
      : [problemAt(method, `${use.in} never returns the result of new ${className}(this).`)];
  },
};
