import { describe, expect, it } from "vitest";
import { adjustRequestFrom } from "./adjust-request.js";

const given = { student: "student01", reason: "Why" };

describe("the flags of adjust", () => {
  it.each([
    [{ item: ["a = b=PASS"] }, { kind: "item", item: "a = b", verdict: "pass" }],
    [{ comment: "src/Queue.ts:12:5" }, { kind: "comment", file: "src/Queue.ts", line: 12, text: "Why" }],
    [{ deduct: ["names@a@b.ts:3"] }, { deduction: "names", place: { file: "a@b.ts", line: 3 } }],
    [
      { define: "names", student: undefined },
      { kind: "define", points: undefined, text: "Why" },
    ],
    [{ share: "a,b,", student: undefined }, { markers: ["a", "b"] }],
  ])("read %j", (flags, decision) => {
    expect(adjustRequestFrom({ ...given, ...flags }).decisions).toMatchObject([decision]);
  });

  it.each([
    [{ item: ["take/1"] }, /<id>=pass or <id>=fail/],
    [{ comment: "Queue.ts" }, /<file>:<line>/],
    [{ score: "5", reason: undefined }, /--reason/],
    [{ score: "5", student: undefined }, /Name the student/],
    [{ finding: "a=pass" }, /name no student/],
    [{ replace: "fixed", score: "5" }, /--replace alone/],
    [{ list: true, score: "5" }, /--list alone/],
  ])("refuse %j", (flags, why) => {
    expect(() => adjustRequestFrom({ ...given, ...flags })).toThrow(why);
  });
});
