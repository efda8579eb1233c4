import path from "node:path";
import { describe, expect, it } from "vitest";
import { scratch } from "../../../tests/support/shipshape.js";
import { Fingerprinter } from "../../analysis/similarity/fingerprinter.js";
import { program } from "../../analysis/similarity/similarity.fixture.js";
import { work } from "../../gradebook/class.fixture.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import { material, saved } from "../../intake/intake.fixture.js";
import { mergeShards } from "./merge-shards.js";
import { downloadOf, ReturnedClass, source } from "./returning.fixture.js";

const POLICY = { deadline: "2026-10-05T23:59Z", penalty: { pointsPerDay: 1 }, freeLateDays: 3 };

/** By folder, how many days late its work is. */
async function lab(
  late: Record<string, number>,
  earlier?: ReturnedClass[],
  more = {},
  graded = new ReturnedClass(),
) {
  const rows = Object.entries(late).map(
    ([name, days]) =>
      `${/(?<=_)\d+/.exec(name)?.[0] ?? name},2026-10-${String(5 + days).padStart(2, "0")}T12:00Z`,
  );
  const download = downloadOf(Object.fromEntries(Object.keys(late).map((name) => [`${name}/`, source(4)])));
  const times = saved("times.csv", ["student,submitted", ...rows].join("\n"));
  const { warnings, tally } = await graded.grade(download, {
    policy: POLICY,
    times,
    earlier: earlier?.map(({ out }) => out.root),
    ...more,
  });
  const outcomes = tally.students.map(
    ({ score, status, lateness }) =>
      `${score}${status === "graded" ? "" : "?"} ${lateness?.freeDays?.used}+${lateness?.freeDays?.left}`,
  );
  return Object.assign(graded, { said: warnings.join("\n"), outcomes });
}

describe("free late days", () => {
  it("are used up over the term, by each member of a group, before any penalty", async () => {
    const first = await lab({ a: 2, b: 0, c: 5 });
    expect(first.outcomes).toEqual(["10 2+1", "10 0+3", "8 3+0"]);
    // The extension is only in the log, as after a kill.
    const extension = { kind: "due", student: "c", value: "2026-10-09T23:59Z", reason: "Ill" } as const;
    await (await first.session()).record([extension], "marker1");
    const second = await lab({ a: 2, c: 1 }, [first, first], {
      roster: "id,group\na,Team A\nb,Team A\nc,\n",
    });
    expect(second.outcomes).toEqual(["9 1+0", "10 2+1", "10 1+1"]);
    expect(second.read("feedback/b.html")).toContain(
      "2 free late days used for this assignment, and 1 left for the term",
    );
    const third = await lab({ a: 0 }, [first, second]);
    expect(third.said).toMatch(/not found in this class: b and c/);
    expect((await lab({ b: 3 }, undefined, { add: true }, third)).outcomes).toEqual(["10 0+0", "8 1+0"]);
  });

  it("follow a student through Moodle's changing numbers, and ask about namesakes", async () => {
    const folders = (...late: [string, number, number][]) =>
      Object.fromEntries(
        late.map(([name, id, days]) => [`Student ${name}_${id}_assignsubmission_file`, days]),
      );
    const first = await lab(folders(["One", 1, 3], ["Two", 2, 0], ["Same", 3, 1], ["Same", 4, 2]));
    const second = await lab(folders(["Two", 1, 1], ["One", 2, 1], ["Same", 3, 1], ["Same", 4, 0]), [first]);
    expect(second.outcomes).toEqual(["10 1+2", "9 0+0", "10? 1+2", "10 0+3"]);
  });

  it("count none from a folder that had none, and need the policy's key and another folder", async () => {
    const policy = { ...POLICY, freeLateDays: undefined };
    const first = await lab({ a: 2 }, undefined, { policy });
    expect(await lab({ a: 3 }, [first])).toMatchObject({
      outcomes: ["10 3+0"],
      said: expect.stringMatching(/graded with no "freeLateDays"/),
    });
    await expect(lab({ a: 1 }, [first], { policy })).rejects.toThrow(/needs a --policy with "freeLateDays"/);
    await expect(lab({ a: 1 }, [first], {}, first)).rejects.toThrow(/own folder/);
    await expect(lab({ a: 1 }, [new ReturnedClass()])).rejects.toThrow(/holds no graded class/);
  });
});

describe("--compare-with", () => {
  it("pairs the class with a download, an out folder and one submission, also after a merge, and grades none of them", async () => {
    const files = (seed: number) => ({ "src/Queue.ts": program(seed) });
    const fingerprinter = new Fingerprinter(material.template);
    const stored = async (seed: number) => ({
      ...work(4),
      code: { source: files(seed), fingerprints: await fingerprinter.fingerprint(files(seed)) },
    });
    const works = { a: await stored(1), b: await stored(2), c: await stored(3) };
    await fingerprinter.close();
    const [lastYear, graded] = [new ReturnedClass(), new ReturnedClass()];
    await lastYear.batch((await lastYear.grade(downloadOf({ "a/": source(1) }))).record, { a: works.b });
    const web = path.join(scratch({ "web/src/Queue.ts": program(3) }), "web");
    const compareWith = [
      downloadOf({ "old1/": program(1), "old2/": program(7), "old3/": program(7), "old4.rar": "Rar!" }),
      lastYear.out.root,
      web,
    ];
    const { record } = await graded.grade(downloadOf({ "a/": source(4), "b/": source(4), "c/": source(4) }), {
      compareWith,
    });
    const { warnings } = await graded.batch(record, works);
    expect(warnings).toContain(
      "1 submission in download.zip cannot be read as this assignment's, and cannot be compared.",
    );

    const merged = Object.assign(new ReturnedClass(), { out: new OutFolder(scratch()) });
    await mergeShards([graded.out.root], merged.out.root, () => {});
    const overview = merged.read("staff/index.html");
    for (const pair of [
      "a and download.zip/old1",
      `b and ${path.basename(lastYear.out.root)}/a`,
      "c and web/work",
    ])
      expect(overview).toContain(pair);
    expect(overview).not.toMatch(/old2|href="[^"]*old1/);
    expect(await merged.out.studentsWithResults()).toEqual(["a", "b", "c"]);
  });

  it("refuses the class itself, and a folder with no work", async () => {
    const [download, graded] = [downloadOf({ "a/": source(4) }), new ReturnedClass()];
    await expect(graded.grade(download, { compareWith: [download] })).rejects.toThrow(/part of this class/);
    await expect(
      graded.grade(download, { compareWith: [downloadOf({ "a/Main.java": "", "b/Main.java": "" })] }),
    ).rejects.toThrow(/holds no work/);
  });
});
