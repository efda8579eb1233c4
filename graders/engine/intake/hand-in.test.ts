import { describe, expect, it } from "vitest";
import { readClass } from "./class.js";
import { held, material, QUEUE, ready, saved, STACK, TEST, under, WORK, zip } from "./intake.fixture.js";

async function handInOf(files) {
  const { handIns } = await readClass(saved("download.zip", zip(files)), material);
  expect(handIns).toHaveLength(1);
  return { ...handIns[0], work: await handIns[0].read() };
}

const at = (when, files) => under(`1001-2002 - Student One - ${when}/`, files);
const minute = (number, files) => at(`Oct 5, 2026 9${number} PM`, files);
const LOOSE = { "Queue.ts": QUEUE, "Stack.ts": STACK, "Queue.test.ts": TEST };
const OLD = { ...WORK, "src/Stack.ts": "// old" };

describe("Brightspace's uploads", () => {
  it.each([
    [
      "one file at a time",
      [{ "Queue.ts": QUEUE }, { "Stack.ts": STACK }, { "Queue.test.ts": TEST }],
      /Queue.ts and Stack.ts came/,
    ],
    [
      "a corrected file",
      [{ ...LOOSE, "Stack.ts": "// old" }, { "Stack (1).ts": STACK }],
      /Queue.test.ts and Queue.ts came/,
    ],
    [
      "a corrected file after a zip",
      [{ "hw.zip": zip(OLD) }, { "Stack.ts": STACK }],
      /src\/Queue.ts and tests/,
    ],
    [
      "a test after a zip",
      [{ "hw.zip": zip({ "src/Queue.ts": QUEUE, "src/Stack.ts": STACK }) }, { "Queue.test.ts": TEST }],
      /src\/Queue.ts and src\/Stack.ts came/,
    ],
    [
      "a zip after a test",
      [{ "Queue.test.ts": TEST }, { "hw.zip": zip({ "src/Queue.ts": QUEUE, "src/Stack.ts": STACK }) }],
      /Queue.test.ts came/,
    ],
    [
      "a zip of the remaining files",
      [{ "Stack.ts": STACK }, { "hw.zip": zip({ "Queue.ts": QUEUE, "Queue.test.ts": TEST }) }],
      /Stack.ts came/,
    ],
  ])("add up: %s", async (_, uploads, note) => {
    const { work, submitted } = await handInOf(
      Object.assign({}, ...uploads.map((files, n) => minute(10 + n, files))),
    );
    expect(ready(work).files).toEqual(WORK);
    expect(work.notes.join("\n")).toMatch(note);
    expect(submitted).toBe(`2026-10-05T21:${9 + uploads.length}:00`);
  });

  it.each([
    ["loose files", LOOSE],
    ["a zip", { "hw.zip": zip(WORK) }],
  ])("keep the work and the time of %s when a document follows", async (_, files) => {
    const { work, submitted } = await handInOf({
      ...minute(14, files),
      ...at("Oct 7, 2026 914 PM", { "notes.pdf": "%PDF" }),
    });
    expect([ready(work).files, submitted]).toEqual([WORK, "2026-10-05T21:14:00"]);
  });

  it.each([
    ["an older zip", { "v1.zip": zip({ ...OLD, "src/deleted.ts": "export {};" }) }],
    ["a damaged zip", { "v1.zip": "damaged" }],
  ])("take nothing from %s when a whole project follows", async (_, files) => {
    const { work } = await handInOf({ ...minute(14, files), ...minute(16, { "v2.zip": zip(WORK) }) });
    expect(ready(work).files).toEqual(WORK);
  });

  it("are held when they hold nothing but tests", async () => {
    const { work } = await handInOf({
      ...minute(14, { "Queue.test.ts": TEST }),
      ...minute(16, { "Stack.test.ts": TEST }),
    });
    expect(held(work).reason).toMatch(/None of the expected files/);
  });

  it("are held when the missing files may be in a damaged zip", async () => {
    const { work } = await handInOf({
      ...minute(14, { "hw.zip": "damaged" }),
      ...minute(16, { "Stack.ts": STACK }),
    });
    expect(held(work).reason).toMatch(/lacks some files, and an earlier one cannot be read/);
  });

  it.each([
    ["30 sep 2026 2114", "2 okt 2026 2114"],
    ["30. Sept. 2026 21:14", "2. Oktober 2026 21:14"],
    ["30 de sep de 2026 914 p. m.", "2 de oct de 2026 914 p. m."],
    ["30 août 2026 21 h 14", "2 octobre 2026 21 h 14"],
  ])("of %s and %s are put in order", async (older, newer) => {
    const { work, submitted } = await handInOf({ ...at(older, OLD), ...at(newer, WORK) });
    expect([ready(work).files, submitted]).toEqual([WORK, "2026-10-02T21:14:00"]);
  });

  it.each(["30 sep 2026 2114", "30 Medi 2026 2114"])(
    "of %s and of an unknown month are held",
    async (older) => {
      const { work } = await handInOf({ ...at(older, OLD), ...at("2 Hydref 2026 2114", WORK) });
      expect(held(work).reason).toMatch(/not known which attempt is the latest.*Keep only the one/);
    },
  );

  it("have no time when there is one, of an unknown month", async () => {
    const { work, submitted } = await handInOf(at("2 Hydref 2026 2114", WORK));
    expect([ready(work).files, submitted]).toEqual([WORK, undefined]);
  });
});

describe("the time of several attempts", () => {
  const attempts = (...works) =>
    handInOf(
      Object.fromEntries(
        works.map((files, n) => [`Lab_student01_attempt_2026-10-0${n + 1}-10-00-00_hw.zip`, zip(files)]),
      ),
    );

  it("is that of the first with the graded files", async () => {
    const { work, submitted } = await attempts(OLD, WORK, OLD, { ...WORK, "README.md": "Now with notes" });
    expect(submitted).toBe("2026-10-02T10:00:00");
    expect(work.notes).toContain(
      "The graded files were the same at attempt 2 (2026-10-02 10:00), so its time counts.",
    );
  });

  it("is that of the last when a graded file changed", async () => {
    expect((await attempts(OLD, WORK)).submitted).toBe("2026-10-02T10:00:00");
  });
});
