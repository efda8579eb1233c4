import { structuredPatch } from "diff";
import type { Change, Finding, TestFlaw } from "../../model/audit.js";
import type { Material } from "../../model/material.js";
import { SUITE_SEPARATOR } from "../../model/rubric.js";
import { count } from "../../model/wording.js";
import { canShuffle } from "./test-flaws.js";

export interface Tally {
  changes: number;
  caught: number;
  /** Those that are neither caught nor waived. */
  survivors: number;
}

const FLAW_HEADINGS: Record<TestFlaw, string> = {
  flaky:
    "Flaky tests fail on the reference in some runs or with other random numbers. Give them fixed inputs:",
  "order-dependent": "These tests fail on the reference in another order. Let each set up its own state:",
  "passes-on-template":
    "These tests pass on the bare template. Make each check something that a stub cannot do:",
};

function section(heading: string, entries: readonly string[], between: string = "\n"): string[] {
  return entries.length === 0 ? [] : [heading + between + entries.join(between).replace(/^(?=.)/gm, "  ")];
}

function survivorText(
  { file, line, mutator, text, edit }: Change,
  { reference, assignment }: Material,
): string {
  const { hunks } = structuredPatch(file, file, reference[file] ?? "", text, "", "", { context: 1 });
  const waiver = Object.entries({ ...edit, reason: "" }).map(
    ([key, value]) => `"${key}": ${JSON.stringify(value)}`,
  );
  return [
    `reference/${assignment.id}/${file}:${line}: ${mutator} in ${edit.in}`,
    ...hunks.flatMap(({ lines }) => lines).filter((each) => /^-|^[+ ].*\S/.test(each)),
    `To waive: { ${waiver.join(", ")} }`,
  ].join("\n");
}

export function auditText(
  findings: readonly Finding[],
  tally: Tally,
  material: Material,
  waiversFile: string,
): string {
  const { changes, caught, survivors } = tally;
  const flaws = Object.entries(FLAW_HEADINGS).flatMap(([kind, heading]) =>
    section(
      heading,
      findings.flatMap((each) =>
        "test" in each && each.kind === kind
          ? `${each.test.path.join(SUITE_SEPARATOR)} (${each.test.file})`
          : [],
      ),
    ),
  );
  return [
    ...section(
      `These changes still earn full marks for behaviour. Add a test that catches each. If one cannot alter graded\nbehaviour, put its waiver, with a reason, in ${waiversFile}:\n{ "schemaVersion": 1, "waivers": [ … ] }`,
      findings.flatMap((each) => (each.kind === "survivor" ? survivorText(each.change, material) : [])),
      "\n\n",
    ),
    ...flaws,
    ...section(
      `These waivers in ${waiversFile} waive nothing. Correct or remove them:`,
      findings.flatMap((each) =>
        "waiver" in each ? `waivers[${each.index}], in ${each.waiver.in}: ${each.why}` : [],
      ),
    ),
    `Audit of ${material.assignment.id}: ${count(changes, "change")} to the reference, ${caught} caught, ${changes - caught - survivors} waived, ${survivors} not caught. ${
      flaws.length === 0
        ? `No test is flaky${canShuffle(material) ? ", depends on its order" : ""} or passes on the template.`
        : "Some tests are unsound; see above."
    }`,
  ].join("\n\n");
}
