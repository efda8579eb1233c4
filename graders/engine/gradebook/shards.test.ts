import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { entriesOf } from "./class-record.js";
import { entry, record } from "./class.fixture.js";
import { joinedRecord, parseShard } from "./shards.js";

const part = (index: number, details = {}) => ({
  root: `out${index}`,
  record: record({ shard: { index, count: 3 }, ...details }),
});

describe("shards", () => {
  it("hold each student once and each piece of work once, in even shares", () => {
    const works = fc.array(fc.option(fc.nat(12).map(String), { nil: undefined }), { maxLength: 30 });
    const property = fc.property(works, fc.integer({ min: 1, max: 7 }), (names, count) => {
      const entries = names.map((work, index) => entry(`student${index}`, { work }));
      const shards = Array.from({ length: count }, (_, index) =>
        entriesOf({ entries, shard: { index: index + 1, count } }),
      );
      const worksIn = (some: typeof entries) => new Set(some.flatMap(({ work }) => work ?? [])).size;
      const shares = shards.map(worksIn);
      expect(
        shards
          .flat()
          .map(({ id }) => id)
          .sort(),
      ).toEqual(entries.map(({ id }) => id).sort());
      expect(shares.reduce((sum, share) => sum + share)).toBe(worksIn(entries));
      expect(Math.max(...shares) - Math.min(...shares)).toBeLessThanOrEqual(1);
    });
    fc.assert(property, { seed: 1 });
  });

  it.each(["0/2", "3/2", "2", "1/0", "a/b", "1/99999"])("cannot be %s", (text) => {
    expect(() => parseShard(text)).toThrow(/--shard takes i\/n/);
  });

  it("keep the warnings of each, once", () => {
    const parts = [["all"], ["all", "second"], ["all"]].map((warnings, index) =>
      part(index + 1, { warnings }),
    );
    expect(joinedRecord(parts).warnings).toEqual(["all", "second"]);
  });

  it("join into the record of one run", () => {
    expect(joinedRecord([part(1), part(2), part(3)])).toEqual(record());
  });

  it.each([
    [[part(1), part(3)], /Shard 2\/3 is missing/],
    [[part(1), part(2), part(2), part(3)], /both hold shard 2\/3/],
    [[part(1), part(2, { shard: { index: 2, count: 2 } })], /number of shards differs/],
    [
      [part(1), part(2, { fingerprints: { course: "other", engine: "engine" } })],
      /version of the course differs/,
    ],
    [[part(1), part(2, { entries: [] })], /download, roster or times file differs/],
  ])("are refused where they are not one whole run (%#)", (parts, why) => {
    expect(() => joinedRecord(parts)).toThrow(why);
  });
});
