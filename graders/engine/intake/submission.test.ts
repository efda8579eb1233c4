import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { InputError } from "../model/errors.js";
import { filesUnder } from "../model/files.js";
import { submissionOf } from "../model/submission.js";
import { digest, RECORD_FILE } from "../system/kit-record.js";
import {
  CLEAN,
  material,
  patched,
  QUEUE,
  readFolderOf,
  readZipOf,
  ready,
  renamed,
  saved,
  STACK,
  TEST,
  under,
  WORK,
  zip,
  type Contents,
} from "./intake.fixture.js";
import { readSubmission } from "./submission.js";

const SOURCES = filesUnder(WORK, "src/");
const LOOSE = { "Queue.ts": QUEUE, "Stack.ts": STACK, "Queue.test.ts": TEST };
const KIT = {
  ...CLEAN,
  [RECORD_FILE]: JSON.stringify({
    schemaVersion: 1,
    assignment: "queue",
    digests: { "vitest.config.js": digest(Buffer.from("// released")) },
  }),
  "vitest.config.js": "// released",
  "package-lock.json": "{}",
  ".shipshape/replaced/src/Queue.ts": "old",
  ".git/HEAD": "",
  "node_modules/a/index.js": "",
};
const UUID = "0f8fad5b-d9cb-469f-a165-70867728950e";

function withName(from: string, to: string, files: Contents = WORK): Contents {
  return renamed(files, (name) => name.replace(from, to));
}

describe("work that is in order gets no note", () => {
  it.each<[string, Contents]>([
    ["only the work", WORK],
    ["a filled-in template", CLEAN],
    ["a kit with an older hand-in", { ...KIT, "queue.zip": zip({ ...WORK, "src/Queue.ts": "old" }) }],
    [
      "a BOM and CRLF",
      Object.fromEntries(
        Object.entries(CLEAN).map(([name, text]) => [name, `\ufeff${text.replaceAll("\n", "\r\n")}`]),
      ),
    ],
    [
      "compiler and coverage output",
      { ...CLEAN, "dist/src/Queue.js": "", "coverage/sorter.js": "", ".DS_Store": "" },
    ],
  ])("%s", async (_, files) => {
    expect(await readFolderOf(files)).toEqual({ kind: "ready", files: WORK, notes: [] });
    expect(await readZipOf(files)).toEqual({ kind: "ready", files: WORK, notes: [] });
  });

  it("the untouched template", async () => {
    expect(await readFolderOf({ ...CLEAN, ...material.template })).toEqual(
      submissionOf(material.template, material),
    );
  });

  it("helper files and folders, whatever they are called", async () => {
    const files = {
      ...WORK,
      "src/build/data.json": "[1]",
      "src/util/Stack.ts": "export const other = 1;",
      "src/util/marks.ts": "export const mine = 1;",
      "src/part-1.js": 'import "./util/Stack.js";',
      "tests/own/more/deep.test.ts": 'import "../make.js";\nimport "../../pre/helpers.js";',
      "tests/own/Queue-2.test.ts": "// more",
      "tests/own/make.ts": "",
    };
    expect(await readZipOf(files)).toEqual({ kind: "ready", files, notes: [] });
  });

  it("a test's helper that is named like a source file which is not started", async () => {
    const files = { ...WORK, "src/Stack.ts": material.template["src/Stack.ts"], "tests/own/Stack.ts": STACK };
    expect(await readZipOf(files)).toEqual({ kind: "ready", files, notes: [] });
  });

  it("a submission that lacks a file, and an import that is simply wrong", async () => {
    const files = { "src/Queue.ts": 'import "./nowhere/Queue.js";\n// import "./queue";\n' };
    expect(await readZipOf(files)).toEqual({ kind: "ready", files, notes: [] });
  });
});

describe("the same work gives the same files, with a note", () => {
  const junk = {
    "__MACOSX/hw/src/._Queue.ts": "\0",
    "hw/node_modules/x/src/Queue.ts": "x",
    "hw/.git/HEAD": "",
  };

  it.each<[string, Contents, string]>([
    ["wrapping folders", under("hw (1)/hw/", CLEAN), "The work was found in hw (1)/hw/."],
    ["a wrapping folder called src", under("src/", CLEAN), "The work was found in src/."],
    ["a wrapping folder called out", under("out/", CLEAN), "The work was found in out/."],
    [
      "junk",
      { ...under("hw/", CLEAN), ...junk },
      "Left out, as no part of the work: __MACOSX/, .git/ and node_modules/.",
    ],
    ["backslashes", renamed(under("hw/", CLEAN), (name) => name.replaceAll("/", "\\")), "Backslashes"],
    [
      "a zip in a zip",
      { "hw.zip": zip({ "again.ZIP": zip(CLEAN) }) },
      "Unpacked: hw.zip and hw.zip/again.ZIP.",
    ],
    [
      "a zip each for source and tests",
      { "src.zip": zip(SOURCES), "own.zip": zip({ "own/Queue.test.ts": TEST }) },
      "Unpacked",
    ],
    [
      "two equal trees",
      { ...under("a/", CLEAN), ...under("b/", WORK) },
      "a/src/ and b/src/ hold the same work.",
    ],
    ["loose files", LOOSE, "There is no src/ folder"],
    [
      "loose files among the instructor's",
      {
        ...LOOSE,
        ...material.typeSettings,
        "marks.ts": CLEAN["src/marks.ts"],
        "Queue-1.test.ts": CLEAN["tests/pre/Queue.test.ts"],
        "helpers.ts": CLEAN["tests/pre/helpers.ts"],
      },
      "no src/",
    ],
    [
      "loose tests that import their neighbours",
      { ...LOOSE, "Queue.test.ts": TEST.replace("../../src/", "./") },
      '"./Queue.js" was read as "../../src/Queue.js"',
    ],
    [
      "another name for src",
      { ...withName("src/", "code/"), "tests/own/Queue.test.ts": TEST.replace("/src/", "/code/") },
      "found in code/",
    ],
    [
      "a package folder",
      {
        ...withName("src/", "src/model/", CLEAN),
        "tests/own/Queue.test.ts": TEST.replace("/src/", "/src/model/"),
      },
      "src/model/Queue.ts was read as src/Queue.ts.",
    ],
    [
      "one file beside src",
      { ...withName("src/Queue", "Queue"), "Queue.ts": QUEUE.replaceAll("./", "./src/") },
      "Queue.ts was read as src/Queue.ts.",
    ],
    [
      "tests in a neighbouring folder",
      { ...SOURCES, "test/Queue.test.ts": TEST.replace("../../", "../") },
      "test/Queue.test.ts was read as tests/own/Queue.test.ts.",
    ],
    [
      "tests beside the untouched ones",
      { ...material.template, ...SOURCES, "tests/Queue.test.ts": TEST.replace("../../", "../") },
      "tests/Queue.test.ts was read as",
    ],
    [
      "tests in src",
      { ...SOURCES, "src/Queue.test.ts": TEST.replace("../../src/", "./") },
      "src/Queue.test.ts was read as",
    ],
    ...[
      "Queue-1.ts",
      `Queue-${UUID}.ts`,
      "Queue (1).ts",
      "Queue(2).ts",
      "Queue (1)-3.ts",
      "Queue - Copy.ts",
      "Queue copy 2.ts",
      "Queue.ts.txt",
      "Queue.ts.ts",
      "queue.ts",
      "QUEUE.TS",
    ].map((name): [string, Contents, string] => [
      name,
      withName("Queue.ts", name),
      `src/${name} was read as src/Queue.ts.`,
    ]),
    ...["Queue-1.test.ts", "Queue.test-1.ts", "Queue.test (1).ts", "queue.Test.ts"].map(
      (name): [string, Contents, string] => [
        name,
        withName("Queue.test.ts", name, LOOSE),
        `${name} was read as tests/own/Queue.test.ts.`,
      ],
    ),
    [
      "folders in other case",
      withName("tests/own/", "Tests/Own/", withName("src/", "SRC/", CLEAN)),
      "SRC/Queue.ts was read as src/Queue.ts.",
    ],
    [
      "an import in other case",
      { ...WORK, "src/Queue.ts": QUEUE.replace("./Stack", "./stack").replace("./marks", "./Marks") },
      '"./stack.js" was read as "./Stack.js"',
    ],
    [
      "a file and its import in other case",
      { ...withName("Stack", "stack"), "src/Queue.ts": QUEUE.replace("./Stack", "./stack") },
      "src/stack.ts was read as src/Stack.ts.",
    ],
    ...["UTF-16LE", "UTF-16BE", "Windows-1252"].map((encoding): [string, Contents, string] => [
      encoding,
      { ...WORK, "src/Queue.ts": iconv.encode(QUEUE, encoding, { addBOM: true }) },
      `src/Queue.ts was read as ${encoding.replace(/[LB]E/, "")}.`,
    ]),
    [
      "compiled copies",
      { ...CLEAN, "src/Queue.js": "old", "src/Queue.d.ts": "old", "src/marks.js": "old" },
      "compiled copy of a graded file: src/Queue.d.ts, src/Queue.js and src/marks.js.",
    ],
    [
      "a backup beside the file",
      { ...WORK, "src/Queue - Copy.ts": "old" },
      "graded file: src/Queue - Copy.ts.",
    ],
    [
      "an older zip beside src",
      { ...WORK, "old.zip": zip({ "src/Queue.ts": "old" }) },
      "found without it: old.zip.",
    ],
    [
      "own settings",
      { ...CLEAN, "package.json": "{}", "tsconfig.json": "{ }", "vitest.config.ts": "" },
      "pre-tests are used: package.json, tsconfig.json and vitest.config.ts.",
    ],
    [
      "edited pre-tests",
      { ...CLEAN, "tests/pre/Queue.test.ts": "// gone" },
      "pre-tests are used: tests/pre/Queue.test.ts.",
    ],
    [
      "a kit with edited settings",
      { ...KIT, "vitest.config.js": "// mine" },
      "pre-tests are used: vitest.config.js.",
    ],
    [
      "an edited given file",
      { ...CLEAN, "src/marks.ts": "export const MARK = 1;" },
      "given file is used: src/marks.ts.",
    ],
    ["a helper outside src", { ...CLEAN, "lib/helper.ts": "" }, "only code in src/ is: lib/helper.ts."],
    [
      "a test added to the pre-tests",
      { ...CLEAN, "tests/pre/mine.test.ts": "" },
      "belong in tests/own/: tests/pre/mine.test.ts.",
    ],
    [
      "a large file that is not graded",
      { ...CLEAN, "docs/bundle.js": "x".repeat(2 ** 21) },
      "only code in src/ is: docs/bundle.js.",
    ],
  ])("%s", async (_, packed, note) => {
    const { files, notes } = ready(await readZipOf(packed));
    expect(files).toEqual(WORK);
    expect(notes.join("\n")).toContain(note);
  });

  it("for any mix of wrappers, letter case, suffixes and zips", async () => {
    const wrapper = fc
      .stringMatching(/^[a-zñ李][a-z0-9ñé ()_-]{0,8}[a-z]$/u)
      .filter((name) => !/^(pre|hidden)$/.test(name));
    const packing = fc.record({
      wrappers: fc.array(wrapper, { maxLength: 3 }),
      recase: fc.constantFrom(
        (name: string) => name,
        (name: string) => name.toLowerCase(),
        (name: string) => name.toUpperCase(),
      ),
      suffix: fc.constantFrom("", "-1", "-7", ` (2)`, `-${UUID}`),
      isLoose: fc.boolean(),
      separator: fc.constantFrom("/", "\\"),
      zips: fc.nat(2),
    });
    const property = fc.asyncProperty(
      packing,
      async ({ wrappers, recase, suffix, isLoose, separator, zips }) => {
        let packed = renamed(isLoose ? LOOSE : WORK, (name) =>
          [...wrappers, ...recase(name.replace(/\.ts$/, `${suffix}.ts`)).split("/")].join(separator),
        );
        for (let depth = 0; depth < zips; depth++) packed = { "inner.zip": zip(packed) };
        expect(ready(await readZipOf(packed)).files).toEqual(WORK);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 80 });
  });
});

describe("helpers", () => {
  it("are found again when an upload has flattened and renamed them", async () => {
    const { files } = ready(
      await readZipOf({
        "Queue-1.ts": 'import { sum } from "./util/sum";',
        "sum-1.ts": "export const sum = 1;",
        "Queue.test.ts": 'import { make } from "./make.js";',
        "make.ts": 'import { Queue } from "../../src/Queue.ts";',
      }),
    );
    expect(files).toEqual({
      "src/Queue.ts": 'import { sum } from "./sum";',
      "src/sum.ts": "export const sum = 1;",
      "tests/own/Queue.test.ts": 'import { make } from "./make.js";',
      "tests/own/make.ts": 'import { Queue } from "../../src/Queue.ts";',
    });
  });

  it("are imported by their exact paths, in each form of import", async () => {
    const imports = (target: string) =>
      `export * from '${target}';\nimport "${target}.ts";\nawait import("${target}.js");\nimport {\n  a,\n} from "${target}";`;
    const { files } = ready(
      await readZipOf({ "src/Queue.ts": imports("./UTIL/Sum"), "src/util/sum.ts": "" }),
    );
    expect(files["src/Queue.ts"]).toBe(imports("./util/sum"));
  });

  it.each([
    ["view.tsx", "./view.js"],
    ["view.jsx", "./view"],
    ["util.cts", "./util.cjs"],
    ["util.cjs", "./util.cjs"],
    ["lib/view.tsx", "./lib/view.tsx"],
  ])("such as %s are kept, and an import in the wrong case is fixed", async (name, specifier) => {
    const work = (path: string) => ({ "src/Queue.ts": `import "${path}";`, [`src/${name}`]: "export {};" });
    expect(ready(await readZipOf(work(specifier)))).toMatchObject({ files: work(specifier), notes: [] });
    expect(ready(await readZipOf(work(specifier.toUpperCase()))).files).toEqual(work(specifier));
  });

  it("lose their compiled copies, and a test may be TSX", async () => {
    const work = { ...WORK, "src/view.tsx": "", "src/util.cts": "", "tests/own/view.test.tsx": "" };
    const compiled = { "src/view.js": "1", "src/view.jsx": "1", "src/util.cjs": "1", "src/util.d.cts": "1" };
    expect(ready(await readZipOf({ ...work, ...compiled })).files).toEqual(work);
  });

  it("cannot take the place of a given file by having another ending", async () => {
    const given = {
      ...material,
      template: { ...material.template, "src/view.tsx": "", "src/old.js": "" },
      assignment: { ...material.assignment, given: ["src/marks.ts", "src/view.tsx", "src/old.js"] },
    };
    const work = { ...WORK, "src/old.d.ts": "" };
    const { files, notes } = ready(await readSubmission(scratch({ ...work, "src/view.ts": "1" }), given));
    expect(files).toEqual(work);
    expect(notes).toEqual([expect.stringContaining("src/view.ts")]);
  });

  it("of tests come along from a neighbouring folder", async () => {
    const { files } = ready(
      await readZipOf({
        ...SOURCES,
        "tests/own/a.test.ts": 'import "../make.js";',
        "tests/make.ts": 'import "../src/Stack.js";',
      }),
    );
    expect(filesUnder(files, "tests/")).toEqual({
      "tests/own/a.test.ts": 'import "./make.js";',
      "tests/own/make.ts": 'import "../../src/Stack.js";',
    });
  });

  it.each([
    ["split accents", zip({ ...WORK, "src/an\u0303o.ts": "" }), "Accents"],
    ["the DOS code page", patched(zip({ ...WORK, "src/aXo.ts": "" }), "aXo", "a\xa4o"), "DOS code page"],
    ["UTF-8 that is not marked", patched(zip({ ...WORK, "src/aXXo.ts": "" }), "aXXo", "a\xc3\xb1o"), ""],
  ])("keep a name in %s", async (_, bytes, note) => {
    const { files, notes } = ready(await readZipOf(bytes));
    expect(files).toEqual({ ...WORK, "src/año.ts": "" });
    expect(notes).toEqual(note ? [expect.stringContaining(note)] : []);
  });

  it("that look like tests but will not run are pointed out", async () => {
    const { notes } = ready(await readZipOf({ ...WORK, "tests/own/StackTest.ts": TEST }));
    expect(notes).toEqual([
      "Not run, since a test file's name must end in .test.ts: tests/own/StackTest.ts.",
    ]);
  });
});

describe("readSubmission", () => {
  it("takes a single source file", async () => {
    expect(ready(await readSubmission(saved("stack (1).ts", STACK), material)).files).toEqual({
      "src/Stack.ts": STACK,
    });
  });

  it("takes a single file of any name where only one is asked for", async () => {
    const single = { ...material, template: { "src/Stack.ts": "" } };
    expect(await readSubmission(saved("mine.ts", STACK), single)).toEqual({
      kind: "ready",
      files: { "src/Stack.ts": STACK },
      notes: ["mine.ts was read as src/Stack.ts."],
    });
  });

  it("takes a zip that has lost its extension", async () => {
    expect(ready(await readSubmission(saved("download", zip(CLEAN)), material)).files).toEqual(WORK);
  });

  it("follows a template that has folders in src/", async () => {
    const template = { "src/index.ts": "", "src/lists/index.ts": "", "src/lists/Stack.ts": "" };
    const files = { "src/index.ts": "// a", "src/lists/index.ts": "// b", "src/lists/Stack.ts": STACK };
    for (const packed of [
      files,
      withName("src/", "", files),
      withName("src/lists", "hw/src/Lists", withName("src/index", "hw/src/index", files)),
    ]) {
      expect(
        ready(await readSubmission(saved("a.zip", zip(packed)), { ...material, template })).files,
      ).toEqual(files);
    }
  });

  it("leaves tests out where the assignment does not grade them", async () => {
    const assignment = { ...material.assignment, criteria: [] };
    const folder = scratch({ ...CLEAN, "src/Stack.test.ts": TEST });
    expect(await readSubmission(folder, { ...material, assignment })).toEqual({
      kind: "ready",
      files: SOURCES,
      notes: [],
    });
  });

  it("grades a zip with a whole node_modules", async () => {
    const modules = Object.fromEntries(
      Array.from({ length: 25_000 }, (_, index) => [`node_modules/p${index}/src/Queue.ts`, ""]),
    );
    const bytes = zip(
      { ...modules, ...WORK },
      { level: 0, links: { "node_modules/.bin/tsc": "/usr/bin/tsc" } },
    );
    expect(await readZipOf(bytes)).toEqual({
      kind: "ready",
      files: WORK,
      notes: ["Left out, as no part of the work: node_modules/."],
    });
  });

  it("never changes the originals", async () => {
    const folder = scratch({
      "queue.ts": "\ufeffimport './stack'\r\n",
      "more.zip": zip({ "Stack.ts": STACK }),
    });
    const state = () => readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name))]);
    const before = state();
    expect(ready(await readSubmission(folder, material)).files["src/Queue.ts"]).toBe("import './Stack'\n");
    expect(state()).toEqual(before);
  });

  it("refuses a path that does not exist", async () => {
    const reading = readSubmission(path.join(scratch(), "absent"), material);
    await expect(reading).rejects.toThrow(InputError);
    await expect(reading).rejects.toThrow(/absent: there is no such folder or file/);
  });
});
