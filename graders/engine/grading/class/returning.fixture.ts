import path from "node:path";
import { unzipSync } from "fflate";
import { TOKEN, type CanvasMock } from "../../../tests/support/canvas-mock.js";
import { scratch } from "../../../tests/support/shipshape.js";
import { submissionHash, type StoredWork } from "../../gradebook/class-record.js";
import { assignment, work } from "../../gradebook/class.fixture.js";
import { material, saved, zip } from "../../intake/intake.fixture.js";
import { readAddress } from "../../lms/canvas/address.js";
import { CanvasApi } from "../../lms/canvas/api.js";
import { pullClass } from "../../lms/canvas/pull.js";
import { push } from "../../lms/canvas/push.js";
import type { Material } from "../../model/material.js";
import { totalled } from "../../model/scoring.js";
import { TestClass } from "./class.fixture.js";
import { storeOtherWork } from "./compare-with.js";
import { enrol, type ClassInput } from "./enrol.js";
import { exportClass, type ExportRequest } from "./export-class.js";
import { planClassPush, type PushRequest } from "./push-class.js";

const ignore = (): void => undefined;

/** Work that passes so many of four tests, for 2 points each and 2 for style. Its `mark` shows on its page. */
export function source(passed: number, mark: string = ""): string {
  return `// ${passed} ${mark}\n`;
}

/** A name that ends in a slash is a folder. */
export function downloadOf(files: Record<string, string>): string {
  const entries = Object.entries(files).map(([name, text]) => [name.replace(/\/$/, "/Queue.ts"), text]);
  return saved("download.zip", zip(Object.fromEntries(entries)));
}

/** Goes from a download to each route back as the commands do, with a stand-in for grading. */
export class ReturnedClass extends TestClass {
  async grade(
    download: string,
    { roster, policy, ...more }: Omit<Partial<ClassInput>, "policy"> & { policy?: object } = {},
  ) {
    const { record, handIns, otherSources, template } = await enrol({ ...material, assignment } as Material, {
      ...{ download, out: this.out.root, sandbox: "off", ...more },
      roster: roster && saved("roster.csv", roster),
      policy: policy && saved("policy.json", JSON.stringify(policy)),
    });
    const works: Record<string, StoredWork> = {};
    for (const [id, handIn] of handIns) {
      const submission = await handIn.read();
      const text = submission.kind === "ready" ? submission.files["src/Queue.ts"]! : "";
      const stored = work(Number(text[3] ?? 0), submissionHash(submission));
      const criteria = stored.result.criteria.map((each) =>
        each.score === null && !text.includes("unmarked") ? { ...each, score: 2, items: [] } : each,
      );
      const found = totalled({ ...stored.result, status: "graded", criteria, notes: [text.slice(5).trim()] });
      const held = { ...found, status: "needs-review" as const, score: null, subtotal: null, criteria: [] };
      works[id] = {
        ...stored,
        result: submission.kind === "ready" ? found : { ...held, review: [submission.reason] },
      };
    }
    if (otherSources)
      await this.out.locked(() => storeOtherWork(this.out, record, otherSources, template), ignore);
    return { ...(await this.batch(record, works)), record };
  }

  async exportTo(to: string, { gradebook, ...more }: Partial<ExportRequest> = {}) {
    const request = { to, scale: true, includePending: false, latePenalty: true, ...more };
    const done = await exportClass(
      this.out.root,
      { ...request, gradebook: gradebook && saved("lms.csv", gradebook) },
      ignore,
    );
    const pages = Object.entries(done.zip ? unzipSync(done.zip.content) : {});
    return {
      text: done.gradebook?.content.toString() ?? "",
      pages: Object.fromEntries(pages.map(([name, bytes]) => [name, Buffer.from(bytes).toString()])),
      said: done.warnings.join("\n"),
    };
  }
}

/** Talks to the mock, and notes each pause instead of waiting. */
export function clientOf(mock: CanvasMock, { token = TOKEN, seconds = 60, address = mock.address } = {}) {
  const pauses: number[] = [];
  const pause = (length: number): Promise<void> => Promise.resolve(void pauses.push(length));
  const api = new CanvasApi(readAddress(address), { token, seconds, tell: ignore, pause });
  const folder = path.join(scratch(), "pulled");
  const plan = ({ out }: TestClass, request: Partial<PushRequest> = {}) =>
    planClassPush(out.root, api, { scale: true, latePenalty: true, overwrite: false, ...request }, ignore);
  return {
    ...{ api, pauses, folder, plan },
    pull: () => pullClass(api, folder, ignore),
    async push(graded: TestClass, request?: Partial<PushRequest>) {
      const planned = await plan(graded, request);
      const { posted, skipped, failures } = await push(api, planned.plan, planned.rules, ignore);
      const skips = [...planned.plan.flat().filter((step) => step.action === "skip"), ...skipped];
      return {
        posted: posted.map(({ user_id }) => Number(user_id)),
        left: Object.fromEntries(skips.map(({ row, why }) => [row.user_id, why])),
        failed: Object.fromEntries(failures.map(({ row, error }) => [row.user_id, error.message])),
        said: planned.warnings.join("\n"),
      };
    },
  };
}
