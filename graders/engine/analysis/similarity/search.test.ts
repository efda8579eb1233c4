import { expect, it } from "vitest";
import type { FingerprintedWork } from "../../model/similarity.js";
import { packRuns } from "./hashed-runs.js";
import { findSimilarPairs } from "./search.js";
import { program } from "./similarity.fixture.js";
import { winnow } from "./winnow.js";

function work(
  student: string,
  text: string,
  template: string = "",
  file: string = "src/Queue.ts",
): FingerprintedWork {
  const runs = packRuns(winnow({ [file]: text }, { "src/Queue.ts": template }));
  return { student, fingerprints: { schemaVersion: 1, key: "", ...runs } };
}

function namesIn(works: FingerprintedWork[], most?: number): string[] {
  return findSimilarPairs(works, most).map(({ left, right }) => `${left} ${right}`);
}

const honest = [1, 2, 3, 4, 5, 6].map((seed) => work(`honest${seed}`, program(seed)));

it("finds nothing among independent or empty work", () => {
  expect(findSimilarPairs([...honest, work("a", ""), work("b", "")])).toEqual([]);
  expect(findSimilarPairs([])).toEqual([]);
});

it("sees through new names, values, layout, comments, types and braces", () => {
  const disguised = program(9)
    .replaceAll("first", "alpha")
    .replaceAll('"text"', "`other`")
    .replaceAll(": any", "")
    .replaceAll("const", "/* mine */\nlet")
    .replaceAll("===", "==")
    .replace(/\) (return .*;)/g, ")\n{\n$1\n}");
  const pairs = findSimilarPairs([
    ...honest,
    work("a", program(9)),
    work("b", disguised, "", "src/Other.ts"),
  ]);
  expect(pairs).toMatchObject([{ left: "a", right: "b", similarity: 1, alike: [] }]);
});

it("pairs other years' work only with this class's, however alike it is itself", () => {
  const other = [work("2025/a", program(9)), work("2025/b", program(9)), work("2025/c", program(9, 9))];
  expect(namesIn([...honest, ...other])).toEqual([]);
  expect(findSimilarPairs([...honest, ...other, work("z", program(9))])).toMatchObject([
    { left: "z", right: "2025/a", similarity: 1, alike: ["2025/b"] },
    { left: "z", right: "2025/c" },
  ]);
});

it("gives the lines of a part that was copied and moved", () => {
  const [pair, ...others] = findSimilarPairs([
    ...honest,
    work("a", program(9) + program(10)),
    work("b", program(11) + program(9)),
  ]);
  expect(others).toEqual([]);
  expect(pair.similarity).toBeCloseTo(0.5, 1);
  expect(pair.passages).toEqual([
    {
      left: { file: "src/Queue.ts", firstLine: expect.closeTo(1, -0.7), lastLine: expect.closeTo(40, -0.7) },
      right: {
        file: "src/Queue.ts",
        firstLine: expect.closeTo(41, -0.7),
        lastLine: expect.closeTo(80, -0.7),
      },
    },
  ]);
});

it("leaves out the template's code", () => {
  const filledIn = (template: string) =>
    [1, 2].map((seed) => work(`s${seed}`, program(seed, 4) + program(9), template));
  expect(namesIn(filledIn(""))).toEqual(["s1 s2"]);
  expect(namesIn(filledIn(program(9)))).toEqual([]);
  expect(namesIn([work("a", program(9), program(9)), work("b", program(9), program(9))])).toEqual([]);
});

it("leaves out what most of the class shares, such as code from a lecture", () => {
  const works = [1, 2, 3, 4, 5, 6].map((seed) => work(`s${seed}`, program(9) + program(seed)));
  expect(namesIn([...works, work("t", program(9) + program(1) + program(20, 1))])).toEqual(["s1 t"]);
});

it("gives many equal submissions one lead, which hides no other", () => {
  const { fingerprints } = work("", program(9));
  const copies = Array.from({ length: 500 }, (_, index) => ({
    student: `copy${1000 + index}`,
    fingerprints,
  }));
  const [equal, near, ...others] = findSimilarPairs([
    ...copies,
    ...honest,
    work("near", program(1) + program(20, 1)),
  ]);
  expect(equal).toMatchObject({ left: "copy1000", right: "copy1001", similarity: 1 });
  expect(equal.alike).toHaveLength(498);
  expect([near.left, near.right, others]).toEqual(["honest1", "near", []]);
});

it("puts the closest first, whatever the order of the class", () => {
  const works = [...honest, work("x", program(1) + program(20, 6)), work("y", program(2) + program(21, 1))];
  expect(namesIn(works)).toEqual(["honest2 y", "honest1 x"]);
  expect(namesIn(works, 1)).toEqual(["honest2 y"]);
  expect(findSimilarPairs(works.toReversed())).toEqual(findSimilarPairs(works));
});
