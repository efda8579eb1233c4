import {
  isOtherWork,
  type FingerprintedWork,
  type Fingerprints,
  type SimilarPair,
} from "../../model/similarity.js";
import { fingerprint } from "../../system/fingerprint.js";
import { unpackRuns, type HashedRun } from "./hashed-runs.js";
import { passagesOf } from "./passages.js";

/** Code is ignored as common if more than half of the distinct solutions have it, and more than this many. */
const FEWEST_FOR_COMMON = 4;
/** This many runs are about ten lines of code. */
const FEWEST_SHARED_RUNS = 15;
const LEAST_SIMILARITY = 0.3;
/** How many matches each solution keeps, so that one large group of copies cannot fill the whole list. */
const CLOSEST_KEPT = 2;

/** Submissions with identical fingerprints, which the search treats as one. */
interface Solution {
  works: [FingerprintedWork, ...FingerprintedWork[]];
  hashes: Uint32Array;
  closest: Match[];
}

interface Match {
  left: Solution;
  right: Solution;
  similarity: number;
}

function isOfThisClass({ works: [first] }: Solution): boolean {
  return !isOtherWork(first.student);
}

function solutionsOf(works: readonly FingerprintedWork[]): Solution[] {
  const solutions = new Map<string, Solution>();
  // This class's students come first, so that they stand for a solution which other work has too.
  const rank = ({ student }: FingerprintedWork): number => Number(isOtherWork(student));
  for (const work of works.toSorted((a, b) => rank(a) - rank(b) || (a.student < b.student ? -1 : 1))) {
    const hashes = Uint32Array.from(new Set(unpackRuns(work.fingerprints).map(({ hash }) => hash))).sort();
    if (hashes.length < FEWEST_SHARED_RUNS) continue;
    const key = fingerprint(hashes.join());
    const same = solutions.get(key);
    if (same) same.works.push(work);
    else solutions.set(key, { works: [work], hashes, closest: [] });
  }
  return [...solutions.values()];
}

/** Counts the solutions that have each repeated hash. Unique hashes are left out to save memory. */
function countRepeats(solutions: readonly Solution[]): Map<number, number> {
  const all = new Uint32Array(solutions.reduce((sum, { hashes }) => sum + hashes.length, 0));
  let filled = 0;
  for (const { hashes } of solutions) {
    all.set(hashes, filled);
    filled += hashes.length;
  }
  const repeats = new Map<number, number>();
  all.sort().forEach((hash, index) => {
    if (hash === all[index - 1]) repeats.set(hash, (repeats.get(hash) ?? 1) + 1);
  });
  return repeats;
}

function keepIfClose(solution: Solution, match: Match): void {
  if (match.similarity <= (solution.closest[CLOSEST_KEPT - 1]?.similarity ?? 0)) return;
  solution.closest = [...solution.closest, match]
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, CLOSEST_KEPT);
}

/** Finds each solution's closest matches through an index of hashes, so that not all pairs are stored. */
function findClosest(solutions: readonly Solution[], repeats: ReadonlyMap<number, number>): void {
  const holders = new Map<number, number[]>();
  const shared = new Uint32Array(solutions.length);
  solutions.forEach((right, index) => {
    shared.fill(0);
    for (const hash of right.hashes) {
      const earlier = holders.get(hash);
      for (const holder of earlier ?? []) shared[holder] = (shared[holder] ?? 0) + 1;
      if (earlier) earlier.push(index);
      else if (repeats.has(hash)) holders.set(hash, [index]);
    }
    solutions.forEach((left, other) => {
      const count = shared[other] ?? 0;
      const similarity = (2 * count) / (left.hashes.length + right.hashes.length);
      if (count < FEWEST_SHARED_RUNS || similarity < LEAST_SIMILARITY || !isOfThisClass(left)) return;
      const match = { left, right, similarity };
      keepIfClose(left, match);
      if (isOfThisClass(right)) keepIfClose(right, match);
    });
  });
}

function pairOf({ left, right, similarity }: Match, common: ReadonlySet<number>): SimilarPair {
  const first = left.works[0];
  const second = (left === right ? right.works[1] : undefined) ?? right.works[0];
  const others = [...new Set([...left.works, ...right.works])].filter(
    (work) => work !== first && work !== second,
  );
  const rare = (stored: Fingerprints): HashedRun[] =>
    unpackRuns(stored).filter(({ hash }) => !common.has(hash));
  return {
    left: first.student,
    right: second.student,
    similarity: Math.floor(similarity * 1000) / 1000,
    alike: others.map(({ student }) => student).sort(),
    passages: passagesOf(rare(first.fingerprints), rare(second.fingerprints)),
  };
}

/** The most similar pairs first, each with a student of this class on the left. The order of `works` makes no difference. */
export function findSimilarPairs(works: readonly FingerprintedWork[], most: number = 50): SimilarPair[] {
  const solutions = solutionsOf(works);
  const repeats = countRepeats(solutions);
  const mostHolders = Math.max(FEWEST_FOR_COMMON, solutions.length / 2);
  const common = new Set([...repeats].filter(([, holders]) => holders > mostHolders).map(([hash]) => hash));
  for (const solution of solutions) solution.hashes = solution.hashes.filter((hash) => !common.has(hash));
  findClosest(solutions, repeats);
  const equal = solutions
    .filter(isOfThisClass)
    .filter(({ works: same, hashes }) => same.length > 1 && hashes.length >= FEWEST_SHARED_RUNS)
    .map((solution) => ({ left: solution, right: solution, similarity: 1 }));
  return [...equal, ...new Set(solutions.flatMap(({ closest }) => closest))]
    .sort((a, b) => b.similarity - a.similarity || b.left.hashes.length - a.left.hashes.length)
    .slice(0, most)
    .map((match) => pairOf(match, common));
}
