import { existsSync, readdirSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { entry, record, work } from "../../gradebook/class.fixture.js";
import { closeRegrade, setResultsAside } from "../../gradebook/history.js";
import { TestClass } from "./class.fixture.js";

const entries = [entry("007", { name: "Placeholder Núñez", group: "1-2" }), entry("123456789012345")];
const works = { "007": work(3), "123456789012345": work(4) };

async function gradedClass() {
  const graded = new TestClass();
  await graded.batch(record({ entries }), works);
  await graded.adjust("007", { value: "-0.5" });
  return graded;
}

describe("grades.csv", () => {
  it.each([
    ["a mark", (text) => text.replace(",6,,", ",6,2,"), /style of 007 to "2"/],
    ["a score", (text) => text.replace(",5.5,", ",55,"), /score of 007 to "55"/],
    ["a column", (text) => text.replace("\n", ",Note\n").replace(/\n$/, ",Ask\n"), /Note of 1234.* to "Ask"/],
    ["a workbook", () => "PK\x03\x04", /no longer be read/],
  ])("is kept aside once when it has %s typed in", async (_, edit, what) => {
    const graded = await gradedClass();
    const written = graded.read("grades.csv");
    graded.write("grades.csv", edit(written));
    const [warning] = (await graded.applyEdits()).warnings;
    expect(warning).toMatch(what);
    expect(warning).toMatch(/grades-edited-1.csv.*--mark/);
    expect([graded.read("grades-edited-1.csv"), graded.read("grades.csv")]).toEqual([edit(written), written]);
    expect((await graded.applyEdits()).warnings).toEqual([]);
  });

  it("is not taken for edited when a spreadsheet has only saved it", async () => {
    const graded = await gradedClass();
    const saved = graded
      .read("grades.csv")
      .replaceAll(",", ";")
      .replace(/(\d)\.5/g, "$1,50")
      .replace("007", "7")
      .replace("123456789012345", "1,23457E+14")
      .replace("1-2", "01-Feb")
      .replace("úñ", "ÃºÃ±")
      .replaceAll("\n", "\r\n");
    graded.write("grades.csv", `\ufeff${saved}`);
    expect((await graded.mark("007", 1)).warnings).toEqual([]);
  });

  it("is checked against the results in a folder of the first release", async () => {
    const graded = await gradedClass();
    rmSync(graded.out.pathOf("state/grades.csv"));
    graded.write("grades.csv", graded.read("grades.csv").replace(",8,,", ",8,2,"));
    expect((await graded.mark("007", 1)).warnings).toEqual([
      expect.stringMatching(/\(style of 1234\d+ to "2"\)/),
    ]);
  });
});

describe("a damaged file", () => {
  const damage = ['{"schemaVersion":1}', '{"schemaVersion":1,"result":{},"entries":[]}', "null", "{"];
  const files = ["results/007.json", "state/work/007.json", "state/class.json"];

  it.each(files.flatMap((file) => damage.map((text) => [file, text])))(
    "%s with %s is named and made again by a batch",
    async (file, text) => {
      const graded = await gradedClass();
      const whole = graded.read(file);
      graded.write(file, text);
      const { warnings } = await graded.batch(record({ entries }), works);
      expect(warnings).toEqual([`${graded.out.pathOf(file)} was damaged, and is made again.`]);
      expect(graded.read(file)).toBe(whole);
    },
  );

  it.each(files)("%s does not stop the comparison with the results that were set aside", async (file) => {
    const graded = await gradedClass();
    graded.write(file, '{"schemaVersion":1}');
    await graded.out.locked(() => setResultsAside(graded.out), expect.unreachable);
    await graded.batch(record({ entries }), { ...works, "123456789012345": work(1) });
    const regrade = await graded.out.locked(() => closeRegrade(graded.out), expect.unreachable);
    expect(regrade?.changes).toMatchObject([{ before: 8, after: 2 }]);
  });

  it("that is the record loses no flag on changed work", async () => {
    const graded = await gradedClass();
    await graded.batch(record({ entries }), { "007": work(3, "second") });
    graded.write("state/class.json", "");
    await graded.batch(record({ entries }), {});
    expect(graded.result("007").adjustments).toMatchObject([{ stale: true }]);
  });
});

it("stops a command that has lost its lock, and leaves the new holder's files alone", async () => {
  const { out } = await gradedClass();
  const suspended = out.locked(async () => {
    // This is what a command does that finds the claim's heartbeat too old.
    for (const claim of readdirSync(out.pathOf("state/locks"))) rmSync(out.pathOf(`state/locks/${claim}`));
    await out.write("feedback/late.html", "older");
  }, expect.unreachable);
  await expect(suspended).rejects.toThrow(/Another command took over/);
  expect([out.pathOf("feedback/late.html"), out.pathOf("state/scratch")].map(existsSync)).toEqual([
    false,
    true,
  ]);
});
