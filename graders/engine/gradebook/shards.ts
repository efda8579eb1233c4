import { InputError } from "../model/errors.js";
import { fewOf } from "../model/wording.js";
import { fingerprint } from "../system/fingerprint.js";
import { describeShard, type ClassRecord, type Shard } from "./class-record.js";

const MOST_SHARDS = 10_000;
const WHOLE_CLASS: Shard = { index: 1, count: 1 };

/** What the shards of one run must have in common. The keys are used in the error message. */
const AGREEMENTS: Record<string, (record: ClassRecord) => unknown> = {
  assignment: ({ assignment }) => assignment.id,
  "number of shards": ({ shard = WHOLE_CLASS }) => shard.count,
  "version of the course": ({ assignment, fingerprints }) => [assignment, fingerprints.course],
  "version of Shipshape": ({ fingerprints }) => fingerprints.engine,
  policy: ({ policy }) => policy ?? null,
  "list of folders after --earlier or --compare-with": ({ earlier, compared }) => [
    earlier ?? null,
    compared ?? null,
  ],
  "download, roster or times file": ({ entries }) => entries,
};

/** Reads "2/4". Undefined for "1/1", which is the whole class. */
export function parseShard(text: string): Shard | undefined {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return count > 1 ? { index, count } : undefined;
  throw new InputError(
    `--shard takes i/n, with i from 1 to n and n up to ${MOST_SHARDS}, such as 2/4. It was given "${text}".`,
  );
}

export interface Part {
  root: string;
  record: ClassRecord;
}

function checkComplete(parts: readonly Part[], count: number): void {
  const roots = new Map<number, string>();
  for (const { root, record } of parts) {
    const { index } = record.shard ?? WHOLE_CLASS;
    if (roots.has(index)) {
      throw new InputError(
        `${roots.get(index)} and ${root} both hold ${describeShard(record.shard)}. Name only one of them.`,
      );
    }
    roots.set(index, root);
  }
  const missing = Array.from({ length: count }, (_, index) => index + 1).filter((index) => !roots.has(index));
  if (missing.length === 0) return;
  const names = fewOf(missing.map((index) => `${index}/${count}`));
  throw new InputError(
    `${missing.length > 1 ? `Shards ${names} are` : `Shard ${names} is`} missing. Name the out folders of all ${count} shards.`,
  );
}

/** The record that one run over the whole class would have. Refuses parts that are not that run's shards. */
export function joinedRecord(parts: readonly Part[]): ClassRecord {
  const [first, ...others] = parts;
  if (!first) throw new InputError("Name the out folders to merge.");
  for (const [what, valueIn] of Object.entries(AGREEMENTS)) {
    const agreed = fingerprint(valueIn(first.record));
    const odd = others.find(({ record }) => fingerprint(valueIn(record)) !== agreed);
    if (!odd) continue;
    throw new InputError(
      `${first.root} and ${odd.root} are not shards of one run: their ${what} differs. Grade every shard with the same input.`,
    );
  }
  checkComplete(parts, (first.record.shard ?? WHOLE_CLASS).count);
  const adjustedSubmissions = Object.fromEntries(
    parts.flatMap(({ record }) => Object.entries(record.adjustedSubmissions)),
  );
  // Each shard's machine may have warnings of its own about the sandbox.
  const warnings = [...new Set(parts.flatMap(({ record }) => record.warnings))];
  return { ...first.record, shard: undefined, warnings, adjustedSubmissions };
}
