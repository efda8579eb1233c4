import type { FingerprintedWork, Fingerprints, SimilarPair } from "../../model/similarity.js";
import { fingerprint } from "../../system/fingerprint.js";
import { passagesOf } from "./passages.js";
import { unpackPrints, type Print } from "./prints.js";

/** Code is common once over half of the different solutions have it, and over this many. */
const FEWEST_FOR_COMMON = 4;
/** About ten lines. */
const FEWEST_SHARED_PRINTS = 15;
const LEAST_SIMILARITY = 0.3;
/** For each solution, so that one large ring does not fill the whole list. */
const CLOSEST_KEPT = 2;

/** The works that have one and the same set of prints. They are searched as one. */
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

function solutionsOf(works: readonly FingerprintedWork[]): Solution[] {
  const solutions = new Map<string, Solution>();
  for (const work of works.toSorted((a, b) => (a.student < b.student ? -1 : 1))) {
    const hashes = Uint32Array.from(new Set(unpackPrints(work.fingerprints).map(({ hash }) => hash))).sort();
    if (hashes.length < FEWEST_SHARED_PRINTS) continue;
    const key = fingerprint(hashes.join());
    const same = solutions.get(key);
    if (same) same.works.push(work);
    else solutions.set(key, { works: [work], hashes, closest: [] });
  }
  return [...solutions.values()];
}

/** How many solutions have each hash that more than one has. Most hashes are unique, and would swell a map. */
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

/** Counts each solution's shared prints against those before it, through an index, and never stores all pairs. */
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
      if (count < FEWEST_SHARED_PRINTS || similarity < LEAST_SIMILARITY) return;
      const match = { left, right, similarity };
      keepIfClose(left, match);
      keepIfClose(right, match);
    });
  });
}

function pairOf({ left, right, similarity }: Match, common: ReadonlySet<number>): SimilarPair {
  const first = left.works[0];
  const second = (left === right ? right.works[1] : undefined) ?? right.works[0];
  const others = [...new Set([...left.works, ...right.works])].filter(
    (work) => work !== first && work !== second,
  );
  const rare = (prints: Fingerprints): Print[] =>
    unpackPrints(prints).filter(({ hash }) => !common.has(hash));
  return {
    left: first.student,
    right: second.student,
    similarity: Math.floor(similarity * 1000) / 1000,
    alike: others.map(({ student }) => student).sort(),
    passages: passagesOf(rare(first.fingerprints), rare(second.fingerprints)),
  };
}

/** The most similar pairs first. The order of `works` makes no difference. */
export function findSimilarPairs(works: readonly FingerprintedWork[], most: number = 50): SimilarPair[] {
  const solutions = solutionsOf(works);
  const repeats = countRepeats(solutions);
  const mostHolders = Math.max(FEWEST_FOR_COMMON, solutions.length / 2);
  const common = new Set([...repeats].filter(([, holders]) => holders > mostHolders).map(([hash]) => hash));
  for (const solution of solutions) solution.hashes = solution.hashes.filter((hash) => !common.has(hash));
  findClosest(solutions, repeats);
  const equal = solutions
    .filter(({ works: same, hashes }) => same.length > 1 && hashes.length >= FEWEST_SHARED_PRINTS)
    .map((solution) => ({ left: solution, right: solution, similarity: 1 }));
  return [...equal, ...new Set(solutions.flatMap(({ closest }) => closest))]
    .sort((a, b) => b.similarity - a.similarity || b.left.hashes.length - a.left.hashes.length)
    .slice(0, most)
    .map((match) => pairOf(match, common));
}
