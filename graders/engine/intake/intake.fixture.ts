import path from "node:path";
import { zipSync, type Zippable } from "fflate";
import { scratch } from "../../tests/support/shipshape.js";
import type { PublicMaterial } from "../model/material.js";
import { assignmentSchema } from "../criteria/rubric-schema.js";
import type { HeldSubmission, ReadySubmission, Submission } from "../model/submission.js";
import { readSubmission } from "./submission.js";

export type Contents = Record<string, string | Uint8Array>;

const GIVEN = 'export const MARK = "•";\n';

export const material: PublicMaterial = {
  assignment: assignmentSchema.parse({
    id: "queue",
    title: "Queue",
    points: 1,
    given: ["src/marks.ts"],
    criteria: [{ id: "coverage", title: "Coverage", kind: "coverage", points: 1 }],
  }),
  template: {
    "src/Queue.ts": "export class Queue {} // TODO\n",
    "src/Stack.ts": "export class Stack {} // TODO\n",
    "src/marks.ts": GIVEN,
    "tests/own/Queue.test.ts": 'import { it } from "vitest";\nit.todo("takes");\n',
  },
  preTests: {
    "tests/pre/Queue.test.ts": 'import { it } from "vitest";\nit("is a pre-test", () => {});\n',
    "tests/pre/Stack.pre.test.ts": 'import { it } from "vitest";\nit("is another", () => {});\n',
    "tests/pre/helpers.ts": "export const helper = 1;\n",
  },
  typeSettings: { "tsconfig.json": "{}\n", "globals.d.ts": "declare const console: unknown;\n" },
  otherFiles: { "page/main.ts": 'import "../src/Queue.js";\n' },
  customRules: {},
  packagesFrom: ".",
};

export const QUEUE =
  'import { MARK } from "./marks.js";\nimport { Stack } from "./Stack.js";\nexport class Queue {} // • año\n';
export const STACK = "export class Stack { size = 0; }\n";
export const TEST =
  'import { expect, it } from "vitest";\nimport { Queue } from "../../src/Queue.js";\nit("takes", () => expect(Queue).toBeDefined());\n';

/** What is graded of the clean submission. */
export const WORK = { "src/Queue.ts": QUEUE, "src/Stack.ts": STACK, "tests/own/Queue.test.ts": TEST };

/** The template with the work filled in. */
export const CLEAN: Record<string, string> = {
  ...material.template,
  ...material.preTests,
  ...material.typeSettings,
  ...material.otherFiles,
  ...WORK,
  "README.md": "# Queue\n",
};

export function renamed(files: Contents, rename: (name: string) => string): Contents {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [rename(name), content]));
}

export function under(folder: string, files: Contents): Contents {
  return renamed(files, (name) => folder + name);
}

/** A real zip. `links` gives the target of each symbolic link. */
export function zip(
  files: Contents,
  { links = {}, level = 6 }: { links?: Record<string, string>; level?: 0 | 6 } = {},
): Buffer {
  const entries: Zippable = {};
  // Starting the compressor is slow, and some zips have thousands of empty files.
  for (const [name, content] of Object.entries(files))
    entries[name] = [Buffer.from(content), { level: content.length === 0 ? 0 : level }];
  for (const [name, target] of Object.entries(links))
    entries[name] = [Buffer.from(target), { os: 3, attrs: 0o120777 << 16 }];
  return Buffer.from(zipSync(entries, { level }));
}

/** Swaps bytes for as many others, to make zips that a library refuses to write. */
export function patched(bytes: Buffer, from: string, to: string): Buffer {
  return Buffer.from(bytes.toString("latin1").replaceAll(from, to), "latin1");
}

export function saved(name: string, content: string | Uint8Array): string {
  return path.join(scratch({ [name]: content }), name);
}

export function readZipOf(content: Contents | Buffer): Promise<Submission> {
  return readSubmission(saved("work.zip", Buffer.isBuffer(content) ? content : zip(content)), material);
}

export function readFolderOf(files: Contents): Promise<Submission> {
  return readSubmission(scratch(files), material);
}

export function ready(submission: Submission): ReadySubmission {
  if (submission.kind === "held") throw new Error(`Held: ${submission.reason}`);
  return submission;
}

export function held(submission: Submission): HeldSubmission {
  if (submission.kind === "ready") throw new Error(`Not held: ${Object.keys(submission.files).join(", ")}`);
  return submission;
}
