// From what was found in a submission to the items of each criterion.
import { filesUnder, SOURCE_FOLDER, type Files } from "../model/files.js";
import type { Inspection } from "../model/inspection.js";
import type { Cause, Item } from "../model/item.js";
import type { ManifestTest, PublicMaterial } from "../model/material.js";
import type { FileCoverage } from "../model/result.js";
import type { Criterion } from "../model/rubric.js";
import type { Outcome } from "../runner/fast/protocol.js";
import { Causes } from "./causes.js";
import { coverageItem } from "./coverage.js";
import { mutantItems, type MutantFindings } from "./mutants.js";
import { applyNeeds } from "./needs.js";
import { ownTestItems } from "./own-test-items.js";
import type { OwnTestFile } from "./own-tests.js";
import { notInspected, structureItems, typesItem } from "./static-checks.js";
import { testItem } from "./tests.js";

export interface OwnTestFindings {
  files: OwnTestFile[];
  coverage: FileCoverage[];
  /** Absent in a check, which has no faulty versions. */
  hunt?: Omit<MutantFindings, "files">;
}

export interface Findings {
  mode: "grade" | "check";
  /** Undefined if the compiler could not get through the code. */
  inspection: Inspection | undefined;
  /** Pre-tests first. A test that could not be run has no outcome. */
  outcomes: Map<ManifestTest, Outcome | undefined>;
  testFiles: Files;
  own: OwnTestFindings;
}

const NOTHING_KNOWN: Inspection = {
  syntaxErrors: [],
  typeErrors: [],
  members: [],
  structure: {},
  variants: {},
};

export function itemsFrom(
  findings: Findings,
  { assignment, template }: PublicMaterial,
): { items: Map<string, Item[]>; causes: Cause[] } {
  const { mode, outcomes, testFiles, own } = findings;
  const inspection = findings.inspection ?? NOTHING_KNOWN;
  const causes = new Causes(inspection);
  const tests = [...outcomes].map(([test, outcome]) => ({
    test,
    item: testItem(test, outcome, { inspection, causes, testFiles }),
  }));
  const homeOfOwnTests =
    assignment.criteria.find(({ kind }) => kind === "mutants") ??
    assignment.criteria.find(({ kind }) => kind === "coverage");

  function itemsOf(criterion: Criterion): Item[] {
    const ownTests =
      mode === "check" && criterion === homeOfOwnTests
        ? ownTestItems(own.files, inspection.members, causes)
        : [];
    switch (criterion.kind) {
      case "tests":
        return tests.filter(({ test }) => test.criterion === criterion.id).map(({ item }) => item);
      case "structure":
        return findings.inspection
          ? structureItems(criterion, inspection, causes)
          : [notInspected("The structure rules hold")];
      case "types":
        return [findings.inspection ? typesItem(inspection, causes) : notInspected("The types are right")];
      case "mutants": {
        const publicText = Object.values(filesUnder(template, SOURCE_FOLDER)).join("\n");
        return own.hunt
          ? mutantItems(criterion, { ...own.hunt, files: own.files }, publicText, causes)
          : ownTests;
      }
      case "coverage":
        return [...ownTests, coverageItem(criterion, own.coverage, mode)];
      case "manual":
        return mode === "grade" ? [{ name: "Marked by hand", status: "pending" }] : [];
    }
  }

  const found = new Map(assignment.criteria.map((criterion) => [criterion.id, itemsOf(criterion)]));
  const items = applyNeeds(assignment.criteria, found, causes);
  return { items, causes: causes.inOrder(new Set([...items.values()].flat().map(({ cause }) => cause))) };
}
