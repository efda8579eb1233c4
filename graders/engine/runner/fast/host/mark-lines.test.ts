import MagicString from "magic-string";
import { expect, it } from "vitest";
import { LINES_NAME, METER_NAME } from "../protocol.js";
import { LineTracker } from "../worker/lines.js";
import { countSteps } from "./count-steps.js";
import { markLines } from "./mark-lines.js";
import { parse, placed, positionFinder } from "./syntax.js";

const CODE = `(limit) => {
  const twice = (n) =>
    ({ n: n * 2 });
  let sum = 0;
  outer: for (let i = 0; i < limit; i++)
    while (true)
      if (i === 1)
        continue outer;
      else if (i > 5)
        return -1;
      else { sum += twice(i).n; break; }
  switch (sum) {
    case 4:
      do sum++; while (sum < 7);
  }
  return sum;
}`;

it("tells which lines ran, and changes nothing that the code does", () => {
  const positionOf = positionFinder(CODE);
  const locate = (node) => ({ file: "a.ts", line: positionOf(placed(node).start)[0] });
  const rewriting = { code: CODE, program: parse(CODE), output: new MagicString(CODE), locate };
  countSteps(rewriting, { forCoverage: false });
  markLines(rewriting);
  const tracker = new LineTracker();
  const run = new Function(LINES_NAME, METER_NAME, `return ${rewriting.output}`)(tracker, { fuel: 1000 });
  expect([run(3), tracker.take()]).toEqual([7, { "a.ts": [2, 4, 5, 6, 7, 11, 3, 8, 12, 14, 16] }]);
  expect([run(0), tracker.take()]).toEqual([0, { "a.ts": [2, 4, 5, 12, 16] }]);
});
