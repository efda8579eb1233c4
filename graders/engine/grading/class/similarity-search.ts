import { findSimilarPairs } from "../../analysis/similarity/search.js";
import type { ClassRecord, Entry, StoredWork } from "../../gradebook/class-record.js";
import { readComparedWork } from "../../gradebook/compared-work.js";
import type { OutFolder } from "../../gradebook/out-folder.js";
import type { Files } from "../../model/files.js";
import type { Overview } from "../../model/overview.js";
import type { Fingerprints } from "../../model/similarity.js";
import { count } from "../../model/wording.js";

/** Gathers a class for the similarity search. It keeps no source, and a group only once. */
export class SimilaritySearch {
  readonly #byWork: Map<string, { student: string; fingerprints: Fingerprints | undefined }> = new Map();

  add({ id, work }: Entry, stored: StoredWork | undefined): void {
    if (work === undefined || !stored?.code || this.#byWork.has(work)) return;
    this.#byWork.set(work, { student: id, fingerprints: stored.code.fingerprints });
  }

  async find(
    out: OutFolder,
    { compared = [] }: ClassRecord,
  ): Promise<Pick<Overview, "similarPairs" | "sources" | "warnings">> {
    const works = [...this.#byWork.values()].flatMap(({ student, fingerprints }) =>
      fingerprints ? [{ student, fingerprints }] : [],
    );
    for (const { name, key } of compared) {
      const fingerprints = (await readComparedWork(out, key))?.fingerprints;
      if (fingerprints) works.push({ student: name, fingerprints });
    }
    const similarPairs = findSimilarPairs(works);
    const shown = new Set(similarPairs.flatMap(({ left, right }) => [left, right]));
    const sources = new Map<string, Files>();
    for (const [work, { student }] of this.#byWork) {
      if (shown.has(student)) sources.set(student, (await out.requireWork(work)).code?.source ?? {});
    }
    for (const { name, key } of compared) {
      if (shown.has(name)) sources.set(name, (await readComparedWork(out, key))?.source ?? {});
    }
    const skipped = this.#byWork.size + compared.length - works.length;
    const warning = `The similarity search could not read ${count(skipped, "submission")}. Run the batch again.`;
    return { similarPairs, sources, warnings: skipped > 0 ? [warning] : [] };
  }
}
