// Submissions with one known slip each, made from the correct solutions of an assignment.
import { parse } from "../engine/analysis/declarations.js";
import { applyEdits } from "../engine/analysis/edits.js";
import { functionsIn } from "../engine/analysis/functions.js";
import { changeableNodes, MUTATORS } from "../engine/analysis/mutators/plan.js";
import { openProject, settingsOf } from "../engine/analysis/project.js";
import { sourceFilesOf } from "../engine/analysis/source-files.js";
import { applySplices, spanOf, type Splice } from "../engine/analysis/splice.js";
import { locationOf } from "../engine/analysis/symbols.js";
import type { LoadedSample } from "../engine/course/samples.js";
import { differingPaths } from "../engine/model/differing-paths.js";
import { sourceOf, type Files } from "../engine/model/files.js";
import type { Material } from "../engine/model/material.js";
import { seededRandom, shuffled } from "../engine/model/seeded-random.js";
import { givenFiles } from "../engine/model/submission.js";

export interface Slip {
  name: string;
  correct: Files;
  source: Files;
  file: string;
  /** The function that holds it. */
  member: string;
}

/** Undefined unless one function holds all that differs. */
function slipOf(name: string, correct: Files, source: Files): Slip | undefined {
  const [file, ...others] = differingPaths(correct, source);
  if (file === undefined || others.length > 0) return undefined;
  const [before = [], after = []] = [correct[file], source[file]].map((text = "") => text.split("\n"));
  const first = after.findIndex((line, index) => line !== before[index]) + 1;
  const last =
    after.findLastIndex((line, index) => line !== before[index + before.length - after.length]) + 1;
  const holder = functionsIn(parse(file, source[file] ?? "")).find(
    ({ firstLine, lastLine, parameterTypes }) =>
      parameterTypes && firstLine <= first && Math.max(first, last) <= lastLine,
  );
  return holder && { name, correct, source, file, member: holder.symbol };
}

/** The changes that the audit would make to this solution. */
function changesTo(source: Files, material: Material): (Splice & { file: string; name: string })[] {
  const project = openProject(source, settingsOf(material));
  const checker = project.getTypeChecker().compilerObject;
  return sourceFilesOf(project).flatMap(({ compilerNode }) =>
    changeableNodes(compilerNode, material.assignment.given).flatMap((node) => {
      const { file, line } = locationOf(node);
      return MUTATORS.flatMap((mutator) =>
        mutator
          .replacements(node, checker)
          .map((text) => ({ ...spanOf(node), text, file, name: `${file}:${line} ${mutator.name}` })),
      );
    }),
  );
}

/** One small change at a time, chosen at random, to each correct solution in turn. */
export function* injectedSlips(
  material: Material,
  samples: readonly LoadedSample[],
  seed: number,
): Generator<Slip> {
  const random = seededRandom(seed);
  const correct = samples.filter(
    ({ loses, mayLose, edits }) => loses.length + mayLose.length + edits.length === 0,
  );
  const solutions = [{ id: "reference", baseFiles: material.reference }, ...correct].map(
    ({ id, baseFiles }) => {
      const source = sourceOf({ ...baseFiles, ...givenFiles(material) });
      return { id, source, changes: shuffled(changesTo(source, material), random) };
    },
  );
  while (solutions.some(({ changes }) => changes.length > 0)) {
    for (const { id, source, changes } of solutions) {
      const change = changes.pop();
      const changed = change && { [change.file]: applySplices(source[change.file] ?? "", [change]) };
      const slip = change && slipOf(`${id} ${change.name}`, source, { ...source, ...changed });
      if (slip) yield slip;
    }
  }
}

/** The course's faulty samples that change one function, which are mistakes as students make them. */
export function sampleSlips(material: Material, samples: readonly LoadedSample[]): Slip[] {
  return samples
    .filter(({ loses, edits }) => loses.length > 0 && edits.length > 0)
    .flatMap(({ id, baseFiles, edits }) => {
      const correct = sourceOf({ ...baseFiles, ...givenFiles(material) });
      return slipOf(id, correct, sourceOf(applyEdits({ ...baseFiles, ...correct }, edits))) ?? [];
    });
}
