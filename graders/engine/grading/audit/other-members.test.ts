import { describe, expect, it } from "vitest";
import { materialOf } from "../../analysis/material.fixture.js";
import { planAudit } from "../../analysis/mutators/plan.js";
import { otherMembersText } from "./other-members-text.js";
import { chargesFor, scopesOf } from "./other-members.js";

const QUEUE = `import { clamp } from "./clamp.js";
export class Queue {
  add(): number { return this.room(); }
  size(): number { return 1; }
  take(): number { return this.size() + this.room() + clamp(); }
  private room(): number { return 2; }
}`;
const reference = { "src/Queue.ts": QUEUE, "src/clamp.ts": "export function clamp(): number { return 3; }" };
const template = { ...reference, "src/Queue.ts": QUEUE.replace(/private.*/, "") };
const { members } = planAudit({ ...materialOf({}), reference, template }, []);

const TESTS = [
  { criterion: "take", path: ["Queue", "take", "gives the oldest"] },
  { criterion: "take", path: ["Queue", "take", "empties it"] },
  { criterion: "rest", path: ["Queue", "the rest", "add adds"] },
  { criterion: "clamp", path: ["clamp", "clamps"] },
];

/** The report on one change, which fails every test but "empties it". */
async function report(member: string, { hasGrades = false, runaway = undefined } = {}) {
  const fileOf = (name: string) => (name === "clamp" ? "src/clamp.ts" : "src/Queue.ts");
  const assignment = {
    criteria: ["take", "rest", "clamp"].map((id) => ({
      ...{ id, kind: "tests", points: 3, suites: [id] },
      grades: hasGrades ? [fileOf(id)] : undefined,
    })),
  };
  const verdicts = TESTS.map((test) => ({
    test,
    status: test.path.includes("empties it") ? "passed" : "failed",
    outcome: { runaway },
  }));
  const change = { file: fileOf(member), line: 3, edit: { in: member } };
  const scopes = scopesOf(assignment, TESTS, members);
  const charges = await chargesFor(change, verdicts, { assignment, scopes }, async (criteria) =>
    verdicts.filter(({ test }) => criteria.includes(test.criterion)),
  );
  return otherMembersText(assignment, charges).split("\n").slice(2);
}

describe("the changes to other members that cost a criterion points", () => {
  it("names the member, the cost and the test", async () => {
    expect(await report("Queue.add", { hasGrades: true })).toEqual([
      '  "take" is about Queue.take:',
      "    Queue.add: 1 change at src/Queue.ts:3, up to 1.5 points",
      '      in "Queue > take > gives the oldest"',
    ]);
  });

  it("says where the member under test calls the other one", async () => {
    expect((await report("clamp"))[1]).toMatch(/clamp: 1 change .* The code under test calls it/);
  });

  it("leaves out a criterion's own helpers, what is carried forward, and code that runs away", async () => {
    expect(await report("Queue.room", { hasGrades: true })).toEqual([]);
    expect(await report("clamp", { hasGrades: true })).toEqual([]);
    expect(await report("Queue.add", { runaway: { limit: "steps" } })).toEqual([]);
  });
});
