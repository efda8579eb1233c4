import type { Manifest, Material } from "../model/material.js";
import { assignmentSchema } from "../criteria/rubric-schema.js";

export const REFERENCE = `export class Queue {
  private items: string[] = [];

  /** Takes the oldest item out of the queue, or gives null when nothing at all is waiting. */
  take(): string | null {
    const oldest = this.items.length === 0 ? null : this.items.splice(0, 1)[0];
    return oldest;
  }

  private warn(): void {
    console.log("The queue has no more room for another item today");
  }
}
`;

export const STUB = `export class Queue {
  /** Takes the oldest item out of the queue, or gives null when nothing at all is waiting. */
  take(): string | null {
    throw new Error("Queue.take is not implemented");
  }
}
`;

export const HIDDEN_TEST = `it("gives null when empty", () => {
  const queue = new Queue();
  expect([queue.take(), queue.take()]).toEqual([null, null]);
});
`;

export const material: Material = {
  assignment: assignmentSchema.parse({
    id: "queue",
    title: "A queue",
    points: 3,
    given: ["src/given.ts"],
    hiddenFiles: ["secret-name.test.ts"],
    criteria: [
      {
        id: "take",
        title: "Take",
        points: 1,
        kind: "tests",
        suites: ["Queue > take", "Secret suite"],
        initialValues: { "Queue.A": "3" },
      },
      {
        id: "large",
        title: "Large",
        points: 1,
        kind: "tests",
        suites: ["Secret size"],
        initialValues: { "Queue.B": "777" },
      },
      { id: "own", title: "Own tests", points: 1, kind: "mutants", in: ["Queue.secretHelper"] },
    ],
  }),
  reference: { "src/Queue.ts": REFERENCE },
  template: { "src/Queue.ts": STUB },
  preTests: {},
  hiddenTests: { "tests/hidden/secret-name.test.ts": HIDDEN_TEST },
  typeSettings: {},
  customRules: {},
  mutants: [
    {
      id: "newest",
      in: "Queue.take",
      find: "splice(0, 1)",
      replace: "splice(this.items.length - 1, 1)",
      hint: "Add two items.",
    },
  ],
  packagesFrom: "course",
  cacheFolder: "cache",
};

const usage = { steps: 10, milliseconds: 1 };
export const manifest: Manifest = {
  tests: [
    {
      file: "tests/pre/Queue.test.ts",
      path: ["Queue", "take", "works"],
      hidden: false,
      criterion: "take",
      ...usage,
    },
    {
      file: "tests/hidden/secret-name.test.ts",
      path: ["Secret size", "holds"],
      hidden: true,
      criterion: "large",
      hint: "Secret hint",
      ...usage,
    },
  ],
};
