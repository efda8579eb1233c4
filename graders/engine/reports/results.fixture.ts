import { withFindings } from "../criteria/findings/findings.js";
import type { Example } from "../model/finding.js";
import type { Cause, Item, SourceLocation } from "../model/item.js";
import type { CriterionResult, Result } from "../model/result.js";
import type { CriterionKind } from "../model/rubric.js";
import { isFailure, roundPoints, sumPoints } from "../model/scoring.js";

export const SECRET = "s3cret-input";

export function at(line: number, file = "src/Queue.ts"): SourceLocation {
  const lines = ["  take(): number {", "    return this.items.pop()!.value;", "  }"];
  return { file, line, column: 5, excerpt: { firstLine: line - 1, lines } };
}

export function passed(amount: number, name = "works"): Item[] {
  return Array.from({ length: amount }, (_, index) => ({ name: `${name} ${index + 1}`, status: "passed" }));
}

export function failed(name: string, more: Partial<Item> = {}): Item {
  return { name, status: "failed", ...more };
}

export function criterion(title: string, maxScore: number, items: Item[], kind: CriterionKind = "tests") {
  const score = roundPoints(
    (maxScore * items.filter((item) => !isFailure(item)).length) / (items.length || 1),
  );
  return {
    id: title.toLowerCase().replace(/\W+/g, "-"),
    title,
    kind,
    score,
    maxScore,
    items,
  } as CriterionResult;
}

export function graded(criteria: CriterionResult[], more: Partial<Result> = {}): Result {
  const subtotal = sumPoints(criteria.map(({ score }) => score));
  return withFindings({
    schemaVersion: 1,
    view: "staff",
    mode: "grade",
    assignment: "queue",
    title: "A queue",
    student: "student01",
    status: "graded",
    score: subtotal,
    subtotal,
    maxScore: sumPoints(criteria.map(({ maxScore }) => maxScore)),
    notes: [],
    review: [],
    causes: [],
    criteria,
    files: ["src/Queue.ts"],
    sandbox: ["language"],
    ...more,
  });
}

export function checked(criteria: CriterionResult[], more: Partial<Result> = {}): Result {
  return graded(
    criteria.map((each) => ({ ...each, score: null })),
    {
      mode: "check",
      score: null,
      subtotal: null,
      gradedLater: ["hidden tests", "your tests' strength"],
      ...more,
    },
  );
}

function unscored(status: Result["status"], more: Partial<Result> = {}): Result {
  return graded([], { status, score: null, subtotal: null, maxScore: 40, files: [], ...more });
}

export const UNSCORED = [
  unscored("needs-review", { review: ["There are two src folders."] }),
  unscored("missing"),
  unscored("grader-error", { error: `Cannot read ${SECRET}.test.ts` }),
];

export function stub(symbol: string, line: number): Cause {
  return {
    id: symbol,
    kind: "not-started",
    title: `${symbol} is not written yet`,
    advice: "Replace its throw.",
    location: at(line),
  };
}

export function picture(title: string, inside: string) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">${inside}</svg>`;
  return { title, mediaType: "image/svg+xml" as const, base64: Buffer.from(svg).toString("base64") };
}

const MISSING: Cause = {
  id: "missing",
  kind: "missing",
  title: "Queue.peek is missing",
  advice: 'Did you mean to write "peek" for "peak"?',
  location: at(30),
};

/** Has one of everything that a report can show. */
export const MIXED: Result = graded(
  [
    criterion("Adding", 10, passed(7)),
    {
      ...criterion("Taking", 12, [
        ...passed(1),
        failed("takes from an emptied queue", {
          hidden: true,
          evidence: {
            call: `queue.take("${SECRET}")`,
            message: SECRET,
            logs: [{ stream: "log", text: SECRET }],
          },
        }),
        failed("takes the oldest first", {
          hint: "Which end does pop take from?",
          location: at(12),
          evidence: {
            call: "const queue = new Queue(1, 2);\nexpect(queue.take()).toBe(1);",
            expected: "1",
            actual: "2",
            logs: [
              { stream: "log", text: "taking from Set<Item>" },
              { stream: "error", text: "oops" },
            ],
            droppedCharacters: 12_345,
          },
        }),
      ]),
      hint: "First in, first out.",
    },
    criterion("Peeking", 6, [
      failed("peeks", { cause: "missing", evidence: { message: "queue.peek is not a function" } }),
      failed("peeks twice", { cause: "missing", hidden: true }),
    ]),
    criterion("Drawing", 8, [
      ...passed(1),
      failed("draws each slot", {
        evidence: {
          expected: "ab  \n cd \n    ",
          actual: "ab  \n cd\n    ",
          pictures: [
            picture("Expected", '<circle cx="5" cy="5" r="4"/>'),
            picture("Yours", '<path d="M1 1h8v8z"/>'),
          ],
        },
      }),
    ]),
    criterion(
      "Style",
      4,
      [...passed(1), failed("state is hidden", { reason: "Make items private.", location: at(3) })],
      "structure",
    ),
  ],
  {
    score: 17,
    causes: [MISSING],
    notes: ["src/queue.ts was read as src/Queue.ts"],
    ownTests: [
      { name: "adds one", status: "passed" },
      {
        name: "takes the newest",
        status: "failed",
        location: at(8, "tests/own/Queue.test.ts"),
        evidence: { actual: SECRET },
      },
      { name: "refuses when full", status: "todo", location: at(20, "tests/own/Queue.test.ts") },
    ],
    coverage: [{ file: "src/Queue.ts", lines: 20, uncoveredLines: [4, 7, 8, 9] }],
    lateness: {
      status: "late",
      due: "2026-10-05T23:59:00+02:00",
      submitted: "2026-10-07T08:15:30+02:00",
      days: 2,
      penalty: 5,
    },
    adjustments: [{ kind: "points", value: 2, reason: "The handout was unclear" }],
  },
);

export const EXAMPLE = {
  calls: ["const queue = new Queue(1, 2);", "queue.take();"],
  expected: "1",
  actual: "2",
};

/** One slip that fails tests in two criteria, and faulty versions that are missed in two. */
export function withOneBug(example: Example = EXAMPLE): Result {
  const hidden = (name: string) => failed(name, { hidden: true, hint: "Oldest first.", location: at(40) });
  const missed = (name: string, hint: string) =>
    failed(`Your tests catch faulty version ${name}`, { hidden: true, hint });
  const result = graded([
    criterion("Taking", 4, [hidden("takes two"), failed("takes one", { evidence: { call: "take()" } })]),
    criterion("Draining", 6, ["drains 1", "drains 2", "drains 3", "drains 4"].map(hidden)),
    criterion("Faults", 2, [missed("1, of Queue.add", "Add two."), missed("2", "Fill it.")], "mutants"),
    criterion("More faults", 2, [missed("3, of Queue.add", "Add none."), ...passed(1)], "mutants"),
  ]);
  const places = [
    { ...at(12), member: "Queue.take" },
    { ...at(20), member: "Queue.add" },
  ];
  const items = result.findings.slice(0, 2).flatMap((finding) => finding.items);
  const title = "Queue.take gives the newest item";
  return withFindings(result, [{ key: "take", kind: "bug", title, items, criteria: [], places, example }]);
}
