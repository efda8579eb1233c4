import { symlinkSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import {
  CLEAN,
  held,
  material,
  patched,
  QUEUE,
  readFolderOf,
  readZipOf,
  ready,
  saved,
  STACK,
  under,
  WORK,
  zip,
  type Contents,
} from "./intake.fixture.js";
import { LIMITS, MEGABYTE } from "./limits.js";
import { readSubmission } from "./submission.js";

const CENTRAL_HEADER = "PK\x01\x02";

function many(count: number, name: (index: number) => string, content: string | Uint8Array = ""): Contents {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [name(index), content]));
}

/** A zip of one source file, with a field of its entry in the zip's directory overwritten. */
function withField(offset: number, value: number, bytes: 2 | 4, text: string = QUEUE): Buffer {
  const content = zip({ "src/Queue.ts": text });
  content.writeUIntLE(value, content.indexOf(CENTRAL_HEADER, 0, "latin1") + offset, bytes);
  return content;
}

function nested(depth: number): Contents {
  return depth === 0 ? WORK : { "in.zip": zip(nested(depth - 1)) };
}

describe("is held, with the cause and the fix", () => {
  it.each<[string, () => Contents | Buffer, RegExp]>([
    [
      "two different trees",
      () => ({ ...under("v1/", WORK), ...under("v2/", { ...WORK, "src/Stack.ts": "" }) }),
      /v1\/src\/ and v2\/src\/. Keep only/,
    ],
    [
      "a different tree below the first",
      () => ({ ...WORK, "old/src/Queue.ts": "// old" }),
      /different src\/ trees/,
    ],
    [
      "trees whose tests differ",
      () => ({ ...under("a/", WORK), ...under("b/", { ...WORK, "tests/own/Queue.test.ts": "" }) }),
      /different src\/ trees/,
    ],
    [
      "two different zips",
      () => ({ "a.zip": zip(WORK), "b.zip": zip({ "src/Queue.ts": "// old" }) }),
      /a.zip\/src\/ and b.zip\/src\//,
    ],
    [
      "the template beside zipped work",
      () => ({ ...material.template, "work.zip": zip(WORK) }),
      /different src\/ trees/,
    ],
    [
      "a stub with the work beside it",
      () => ({ ...material.template, "Queue.ts": QUEUE }),
      /src\/Queue.ts and Queue.ts are different versions/,
    ],
    [
      "a zip and a newer loose file",
      () => ({ "hw.zip": zip(WORK), "Queue.ts": "// new" }),
      /different versions of src\/Queue.ts/,
    ],
    [
      "two loose versions",
      () => ({ "Queue.ts": QUEUE, "Queue-1.ts": "" }),
      /Queue.ts and Queue-1.ts are different versions/,
    ],
    [
      "two loose folders",
      () => ({ "v1/Queue.ts": QUEUE, "v1/Stack.ts": STACK, "v2/Queue.ts": QUEUE, "v2/Stack.ts": "" }),
      /different versions/,
    ],
    [
      "one name twice",
      () => patched(zip({ "src/Queue.ts": "a", "src/Queuf.ts": "b" }), "Queuf", "Queue"),
      /Two files called src\/Queue.ts/,
    ],
    [
      "files that differ only in case",
      () => ({ ...WORK, "src/queue.ts": QUEUE }),
      /differ only in letter case/,
    ],
    [
      "tests that differ only in case",
      () => ({ ...WORK, "tests/own/a.test.ts": "", "tests/own/A.test.ts": "" }),
      /differ only in letter case/,
    ],
    [
      "folders that differ only in case",
      () => ({ ...WORK, "src/a/x.ts": "", "src/A/y.ts": "" }),
      /src\/A and src\/a differ only/,
    ],
    ["a name that Windows refuses", () => ({ ...WORK, "src/what?.ts": "" }), /not every system can store/],
    [
      "a file that is also a folder",
      () => ({ ...WORK, "src/a.ts": "", "src/a.ts/b.ts": "" }),
      /not every system can store/,
    ],
    ["nothing", () => ({}), /holds no files. Hand in src\/Queue.ts and src\/Stack.ts./],
    ["only empty files", () => ({ "src/Queue.ts": "" }), /no code in src\/Queue.ts/],
    ["only Java", () => ({ "src/Queue.java": "" }), /holds Java \(src\/Queue.java\) and no TypeScript/],
    ["only compiled files", () => ({ "src/Queue.js": "" }), /holds JavaScript/],
    ["only a document", () => ({ "report.pdf": "" }), /only report.pdf/],
    [
      "only the given files",
      () => ({ "src/marks.ts": "" }),
      /None of the expected files was found, only src\/marks.ts/,
    ],
    ["a misspelt name", () => ({ "src/Qeue.ts": "" }), /If src\/Qeue.ts is meant to be Queue.ts, rename it/],
    ["rich text", () => ({ "src/Queue.ts": "{\\rtf1 class}" }), /not plain text/],
    ["a binary file", () => ({ "src/Queue.ts": zip(WORK) }), /not plain text/],
    ["a .rar within", () => ({ "hw.rar": "Rar!" }), /hw.rar cannot be opened/],
    [
      "a .7z beside part of the work",
      () => ({ "Queue.ts": QUEUE, "rest.7z": "" }),
      /rest.7z cannot be opened/,
    ],
    ["a RAR called .zip", () => Buffer.from("Rar!\x1a\x07\x00 and more"), /is a RAR archive/],
    ["an empty file", () => Buffer.alloc(0), /work.zip is damaged, or is not a zip/],
    ["half a zip", () => zip(CLEAN).subarray(0, 300), /work.zip is damaged or incomplete/],
    [
      "a changed byte",
      () => patched(zip(WORK, { level: 0 }), "size = 0", "size = 1"),
      /src\/Stack.ts is damaged/,
    ],
    ["a password", () => withField(8, 1, 2), /encrypted. Zip the work again without a password/],
    ["LZMA", () => withField(10, 14, 2), /unusual method/],
    ["a size that lies", () => withField(24, 10, 4, " ".repeat(8 * MEGABYTE)), /damaged/],
    ...["../Queue.ts", "src/../../x", "..\\x", "/etc/x", "C:\\x", "node_modules/../../x"].map(
      (name): [string, () => Contents, RegExp] => [
        name,
        () => ({ ...WORK, [name]: "" }),
        /leads out of the submission's folder/,
      ],
    ),
    [
      "a link out of the zip",
      () => zip(WORK, { links: { "src/more.ts": "../../x.ts" } }),
      /src\/more.ts is a link that leads out/,
    ],
    ["an absolute link", () => zip(WORK, { links: { more: "/x" } }), /more is a link that leads out/],
    [
      "a large source file",
      () => ({ ...WORK, "src/big.ts": " ".repeat(MEGABYTE + 1) }),
      /src\/big.ts is over the limit of 1 MB/,
    ],
    [
      "too much source",
      () => ({ ...WORK, ...many(5, (index) => `src/${index}.ts`, " ".repeat(MEGABYTE)) }),
      /limit of 500 files or 4 MB/,
    ],
    [
      "too many sources",
      () => ({ ...WORK, ...many(LIMITS.gradedFiles, (index) => `src/${index}.ts`) }),
      /limit of 500 files/,
    ],
    [
      "too much code",
      () => ({ ...WORK, ...many(LIMITS.codeFiles, (index) => `lib/${index}.ts`) }),
      /limit of 2000 files/,
    ],
    [
      "too many files",
      () => zip({ ...WORK, ...many(LIMITS.entries, (index) => `${index}.txt`) }, { level: 0 }),
      /limit of 20000 files/,
    ],
    ["folders too deep", () => ({ ...WORK, [`${"a/".repeat(5000)}x`]: "" }), /deeper than the limit of 32/],
    ["zips too deep", () => nested(LIMITS.zipDepth + 1), /nested 4 deep/],
    ["too many zips", () => many(LIMITS.zips + 1, (index) => `${index}.zip`, zip({})), /limit of 32 zips/],
  ])("%s", async (_, pack, reason) => {
    expect(held(await readZipOf(pack())).reason).toMatch(reason);
  });

  it.each(["hw.rar", "hw.7z", "hw.tar.gz"])("%s", async (name) => {
    expect(held(await readSubmission(saved(name, "packed"), material)).reason).toMatch(
      /pack it again as a zip/,
    );
  });

  it("an empty folder", async () => {
    expect(held(await readFolderOf({})).reason).toMatch(/holds no files/);
  });

  it("but not zips just within the limit", async () => {
    expect(ready(await readZipOf(nested(LIMITS.zipDepth))).files).toEqual(WORK);
  });
});

describe.skipIf(process.platform === "win32")("links on disk (which need privileges on Windows)", () => {
  function withLinks(links: Record<string, string>): string {
    const folder = scratch({
      ...under("mine/", { "src/Queue.ts": QUEUE, "real/stack.txt": STACK }),
      ...under("other/", WORK),
    });
    for (const [name, target] of Object.entries(links))
      symlinkSync(target.replace("~", folder), path.join(folder, "mine", name));
    return path.join(folder, "mine");
  }

  it.each([
    { "src/Stack.ts": "../../other/src/Stack.ts" },
    { "src/Stack.ts": "~/other/src/Stack.ts" },
    { tests: "../other/tests" },
    { up: ".." },
  ])("are refused when they leave the folder: %j", async (links) => {
    expect(held(await readSubmission(withLinks(links), material)).reason).toMatch(/is a link that leads out/);
  });

  it("are followed within the folder, and never in circles", async () => {
    const folder = withLinks({
      "src/Stack.ts": "~/mine/real/stack.txt",
      "src/again": "..",
      loop: "loop",
      node_modules: "../other",
    });
    expect(ready(await readSubmission(folder, material)).files).toEqual({
      "src/Queue.ts": QUEUE,
      "src/Stack.ts": STACK,
    });
  });
});

describe("whatever comes", () => {
  it("paths are plain and distinct on every system, or the work is held", async () => {
    const part = fc.constantFrom(
      ..."src SRC tests own .. . a A é e\u0301 Queue.ts queue-1.ts x.test.ts x.ts x.js a:b.ts".split(" "),
      "",
    );
    const name = fc
      .tuple(fc.array(part, { minLength: 1, maxLength: 4 }), fc.constantFrom("/", "\\"))
      .map(([parts, slash]) => parts.join(slash));
    let readyCount = 0;
    const property = fc.asyncProperty(
      fc.dictionary(name, fc.constantFrom("", 'import "./X";'), { maxKeys: 4 }),
      async (extra) => {
        const submission = await readZipOf({ ...extra, "src/Stack.ts": STACK });
        if (submission.kind === "held") return;
        readyCount++;
        const paths = Object.keys(submission.files);
        for (const each of paths) expect(each).toMatch(/^(src|tests\/own)(\/(?!\.)[^\\/:]+)+$/);
        expect(new Set(paths.map((each) => each.normalize("NFC").toLowerCase())).size).toBe(paths.length);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 200 });
    expect(readyCount).toBeGreaterThan(50);
  });

  it("a zip with any byte changed is held, or gives only texts that it had", async () => {
    const sound = zip(WORK);
    const property = fc.asyncProperty(
      fc.nat(sound.length - 1),
      fc.integer({ min: 1, max: 255 }),
      async (index, bits) => {
        const bytes = Buffer.from(sound);
        bytes[index] ^= bits;
        const submission = await readZipOf(bytes);
        if (submission.kind === "ready")
          expect(Object.values(WORK)).toEqual(expect.arrayContaining(Object.values(submission.files)));
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 200 });
  });
});
