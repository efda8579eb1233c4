import { afterAll, expect, it } from "vitest";
import { Fingerprinter } from "./fingerprinter.js";
import { program } from "./similarity.fixture.js";

const FILES = { "src/Queue.ts": program(1) };
const fingerprinter = new Fingerprinter({});
afterAll(() => fingerprinter.close());

it("reads only the code in src/", async () => {
  const runs = await fingerprinter.fingerprint({ ...FILES, "tests/own/a.test.ts": program(2) });
  expect(runs).toMatchObject({ schemaVersion: 1, files: ["src/Queue.ts"] });
});

it("gives kept fingerprints back until the source or the template changes", async () => {
  const kept = JSON.parse(JSON.stringify(await fingerprinter.fingerprint(FILES)));
  expect(await fingerprinter.fingerprint(FILES, kept)).toBe(kept);
  expect((await fingerprinter.fingerprint({ "src/Queue.ts": program(2) }, kept)).data).not.toBe(kept.data);
  const withTemplate = new Fingerprinter(FILES);
  expect((await withTemplate.fingerprint(FILES, kept).finally(() => withTemplate.close())).data).toBe("");
});

it("survives source that is broken, deep or long", async () => {
  const { files } = await fingerprinter.fingerprint({
    "src/broken.ts": `class {{{ ${program(1)} \0 ((( '`,
    "src/deep.ts": "(".repeat(100_000),
    "src/long.ts": `const a = 1${" + 1".repeat(50_000)};`,
  });
  expect(files).toEqual(["src/broken.ts", "src/long.ts"]);
});

it("gives up on source that the parser never finishes, and goes on with the next", async () => {
  const impatient = new Fingerprinter({}, 1);
  const endless = { "src/Queue.ts": `${"f<(a = ".repeat(60)}` };
  const [stuck, next] = await Promise.all([impatient.fingerprint(endless), impatient.fingerprint(FILES)]);
  await impatient.close();
  expect([stuck.files, next.files]).toEqual([[], ["src/Queue.ts"]]);
});
