import { existsSync } from "node:fs";
import path from "node:path";
import { foldersOf, type Course } from "../../course/course.js";
import { required } from "../../criteria/kinds.js";
import {
  waiversSchema,
  type AuditPlan,
  type Change,
  type Finding,
  type MemberUses,
  type Waiver,
} from "../../model/audit.js";
import { sourceOf } from "../../model/files.js";
import type { Material } from "../../model/material.js";
import { readJson } from "../../system/read-json.js";
import type { Grader } from "../grader.js";
import { auditText } from "./audit-text.js";
import { otherMembersText } from "./other-members-text.js";
import { chargesFor, scopesOf, type Charge } from "./other-members.js";
import { findTestFlaws, type RunTests } from "./test-flaws.js";

export interface Audit {
  /** None, if the tests are sound. */
  findings: Finding[];
  text: string;
}

async function readWaivers(file: string): Promise<Waiver[]> {
  return existsSync(file) ? (await readJson(file, "the list of waivers", waiversSchema)).waivers : [];
}

/** Whether the changed reference still earns every point for its behaviour, and if not, where else it loses them. */
async function tryChange(
  change: Change,
  { assignment, reference }: Material,
  members: readonly MemberUses[],
  runTests: RunTests,
): Promise<{ survives: boolean; charges: Charge[] }> {
  const files = { ...sourceOf(reference), [change.file]: change.text };
  const tested = required(assignment, "suites");
  const worthless = assignment.criteria.flatMap(({ id, points }) =>
    points === 0 && tested.has(id) ? id : [],
  );
  const verdicts = await runTests(files, { stopAtFirstFailure: worthless.length === 0 });
  if (verdicts.every(({ test, status }) => status === "passed" || worthless.includes(test.criterion)))
    return { survives: true, charges: [] };
  const scopes = scopesOf(
    assignment,
    verdicts.map(({ test }) => test),
    members,
  );
  const charges = await chargesFor(change, verdicts, { assignment, scopes }, (criteria) =>
    runTests(files, { criteria }),
  );
  return { survives: false, charges };
}

function waiverFindings(
  waivers: readonly Waiver[],
  { waived }: AuditPlan,
  survived: readonly boolean[],
): Finding[] {
  const changes = waived.map((each) => ("change" in each ? each.change : undefined));
  return waivers.flatMap((waiver, index): Finding[] => {
    const standing = waived[index];
    if (!standing) return [];
    if ("stale" in standing) return [{ kind: "stale-waiver", index, waiver, why: standing.stale }];
    const first = changes.indexOf(standing.change);
    if (first === index && survived[standing.change]) return [];
    const why = first < index ? `It repeats waivers[${first}].` : "A test catches this change.";
    return [{ kind: "needless-waiver", index, waiver, why }];
  });
}

function reporting(
  grader: Pick<Grader, "runTests">,
  onProgress?: (done: number, total: number) => void,
): RunTests {
  let [done, total] = [0, 0];
  return async (files, options) => {
    total++;
    const verdicts = await grader.runTests(files, options);
    onProgress?.(++done, total);
    return verdicts;
  };
}

/** Looks for weak tests, by running them on small changes to the reference, in other orders, and on the template. */
export async function auditAssignment(
  course: Course,
  material: Material,
  grader: Pick<Grader, "runTests" | "analyst">,
  onProgress?: (done: number, total: number) => void,
): Promise<Audit> {
  const { assignment } = material;
  if (required(assignment, "suites").size === 0)
    return { findings: [], text: `${assignment.id} has no tests to audit.` };
  const waiversFile = path.join(foldersOf(course, assignment).secrets, "waivers.json");
  const waivers = await readWaivers(waiversFile);
  const plan = await grader.analyst.planAudit(material, waivers);

  const runTests = reporting(grader, onProgress);
  const [flaws, tried] = await Promise.all([
    findTestFlaws(material, runTests),
    Promise.all(plan.changes.map((change) => tryChange(change, material, plan.members, runTests))),
  ]);
  const survived = tried.map(({ survives }) => survives);
  const waived = new Set(plan.waived.flatMap((each) => ("change" in each ? each.change : [])));
  const survivors = plan.changes.filter((_, index) => survived[index] && !waived.has(index));
  const findings = [
    ...survivors.map((change): Finding => ({ kind: "survivor", change })),
    ...flaws,
    ...waiverFindings(waivers, plan, survived),
  ];
  const tally = {
    changes: survived.length,
    caught: survived.filter((each) => !each).length,
    survivors: survivors.length,
  };
  const shownFile = path.relative(course.root, waiversFile).replaceAll("\\", "/");
  const elsewhere = otherMembersText(
    assignment,
    tried.flatMap(({ charges }) => charges),
  );
  return {
    findings,
    text: [elsewhere, auditText(findings, tally, material, shownFile)].filter(Boolean).join("\n\n"),
  };
}
