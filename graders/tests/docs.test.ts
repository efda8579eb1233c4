// The manual's commands and examples, taken from its pages. Those of docs/rules/ run in analysis/rules/docs.test.ts.
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { strToU8, zipSync } from "fflate";
import { beforeAll, describe, expect, it } from "vitest";
import { readPolicy } from "../engine/gradebook/policy.js";
import { waiversSchema } from "../engine/model/audit.js";
import { mutantsSchema, samplesSchema } from "../engine/model/edits.js";
import { criterionSchema, rubricSchema } from "../engine/criteria/rubric-schema.js";
import { ruleSchema } from "../engine/model/rule-options.js";
import { inProcess } from "./support/in-process.js";
import { blocksOf, blocksUnder, brokenLinksOf, PAGES } from "./support/markdown.js";
import { ROOT, run, scratch, writeFiles } from "./support/shipshape.js";
import { gradesIn, NO_NEGATIVES, RIGHT, tinyCourse } from "./support/tiny-class.js";

const COMMAND = "npx shipshape ";
const AUTHORING = "docs/authoring.md";
const INSTRUCTOR = "docs/instructor.md";

const linesOf = (blocks: string[]) => blocks.flatMap((block) => block.split("\n"));
const [NEW_COURSE, ...NEW_ASSIGNMENT] = blocksOf(AUTHORING, "sh");

/** Splits a line as a shell would, and puts the tiny course's assignment in place of the one after -a. */
function argumentsOf(line: string): string[] {
  const words =
    line
      .slice(COMMAND.length)
      .replace(/\s+#.*/, "")
      .match(/"[^"]*"|\S+/g) ?? [];
  return words.map((word, index) => (words[index - 1] === "-a" ? "double" : word.replaceAll('"', "")));
}

/** Pages repeat each other's commands. */
const alreadyRun = new Set<string>();

/** These are slow or never end. installed.test.ts runs the first two, and the marking app's tests start `review`. */
const RUN_ELSEWHERE = /^(verify --audit|grade reference\/account|review)\b/;

/** Runs the commands of `sh` blocks in order. Their npm lines are left to installed.test.ts and kit.test.ts. */
async function follow(blocks: string[], cwd: string): Promise<void> {
  for (const line of linesOf(blocks)) {
    if (line.startsWith("cd ")) cwd = path.join(cwd, line.slice("cd ".length));
    if (!line.startsWith(COMMAND)) continue;
    const args = argumentsOf(line);
    const key = JSON.stringify([cwd, args]);
    if (alreadyRun.has(key) || RUN_ELSEWHERE.test(args.join(" "))) continue;
    const { code, stdout, stderr } = await inProcess(args, { cwd });
    expect(code, `${line}\n${stdout}${stderr}`).toBe(0);
    alreadyRun.add(key);
  }
}

describe("a new course", () => {
  const folder = scratch();
  const course = path.join(folder, "my-course");

  it(`is made as in ${AUTHORING}, and graded by the example of docs/commands.md`, async () => {
    await follow([NEW_COURSE!], folder);
    writeFiles(course, { "example.mjs": blocksOf("docs/commands.md", "js").join("\n") });
    mkdirSync(path.join(course, "node_modules"));
    symlinkSync(ROOT, path.join(course, "node_modules/shipshape"), "junction");
    const { code, stdout, stderr } = await run(process.execPath, ["example.mjs"], { cwd: course });
    expect(code, stderr).toBe(0);
    expect(stdout).toMatch(/^student01: 18 of 20\ndeposit 3\n/);
  });
});

describe("the commands", () => {
  const works = { student01: RIGHT, student02: NO_NEGATIVES, student03: RIGHT };
  const students = Object.keys(works);
  const cwd = tinyCourse({
    "student-template/double/README.md": "# Doubling\n",
    "submissions.zip": zipSync(
      Object.fromEntries(Object.entries(works).map(([id, text]) => [`${id}/src/double.ts`, strToU8(text)])),
    ),
    "roster.csv": ["id,group", ...students.map((id) => `${id},${id === "student03" ? "Team A" : ""}`)].join(
      "\n",
    ),
    "policy.json": blocksOf("docs/gradebook.md", "json")[0]!,
    "canvas.csv": [
      "Student,ID,SIS Login ID,Section,Doubling (1)",
      "Points Possible,,,,10",
      ...students.map((id, index) => `${id},${1000 + index},${id},A,`),
    ].join("\n"),
  });
  // The other pages need the stubs that this one writes.
  beforeAll(() => follow(blocksOf("docs/releasing.md", "sh"), cwd));

  it(`of ${AUTHORING} take an assignment to its kit`, async () => {
    await follow(NEW_ASSIGNMENT, cwd);
    expect(existsSync(path.join(cwd, "out/kit/src/double.ts"))).toBe(true);
  });

  it(`of ${INSTRUCTOR} take a class from the kit to the upload`, async () => {
    // import.test.ts imports projects. The recipes need an LMS's files, and returning.test.ts follows them.
    const skipped = ["2. Import your project", "Recipes"].flatMap((heading) =>
      blocksUnder(INSTRUCTOR, heading, "sh"),
    );
    await follow(
      blocksOf(INSTRUCTOR, "sh").filter((block) => !skipped.includes(block)),
      cwd,
    );
    expect(students.map((id) => gradesIn(path.join(cwd, "graded"))[id]!.score)).toEqual(["10", "4.5", "8"]);
    expect(existsSync(path.join(cwd, "graded/canvas-upload.csv"))).toBe(true);
  });

  const others = PAGES.filter(
    (page) =>
      page.startsWith("docs/") &&
      ![AUTHORING, INSTRUCTOR].includes(page) &&
      linesOf(blocksOf(page, "sh")).some((line) => line.startsWith(COMMAND)),
  );
  it.each(others)("of %s succeed", (page) => follow(blocksOf(page, "sh"), cwd));
});

describe("the options", () => {
  const optionsIn = (text: string): string[] =>
    [...text.matchAll(/(?<![\w-])--(?:no-)?([a-z][a-z-]*)/g)].map((match) => match[1]!);
  const helpOf = async (command: string): Promise<string> =>
    (await inProcess([...command.split(" ").filter(Boolean), "--help"], { cwd: ROOT })).stdout;
  const manual = PAGES.map((page) => readFileSync(path.join(ROOT, page), "utf8")).join("\n");
  const options = new Map<string, string[]>();

  beforeAll(async () => {
    for (const parent of ["", "canvas"])
      for (const [, command] of (await helpOf(parent)).matchAll(/^ {2}shipshape ([a-z]+(?: [a-z]+)?)/gm))
        if (command !== "canvas") options.set(command!, optionsIn(await helpOf(command!)));
  });

  it("of every command are in the manual", () => {
    expect([...options.keys()]).toEqual(expect.arrayContaining(["batch", "canvas push"]));
    const overview = readFileSync(path.join(ROOT, "docs/commands.md"), "utf8");
    expect([...options.keys()].filter((command) => !overview.includes(`\`${command}\``))).toEqual([]);
    const documented = new Set(optionsIn(manual));
    expect([...options.values()].flat().filter((option) => !documented.has(option))).toEqual([]);
  });

  it("of the manual's command lines all exist", () => {
    const lines = [...manual.matchAll(/npx shipshape (canvas [a-z]+|[a-z]+)([^`\n]*)/g)];
    expect(lines.length).toBeGreaterThan(0);
    const unknown = lines.filter(
      ([, command, rest]) =>
        !options.has(command!) || optionsIn(rest!).some((option) => !options.get(command!)!.includes(option)),
    );
    expect(unknown.map(([line]) => line)).toEqual([]);
  });
});

describe("the JSON examples", () => {
  /** By a key that tells the format. The first that an example has decides. */
  const readers: Record<string, (json: unknown) => unknown> = {
    assignments: (json) => rubricSchema.parse(json),
    kind: (json) => criterionSchema.parse(json),
    rule: (json) => ruleSchema.parse(json),
    mutants: (json) => mutantsSchema.parse(json),
    samples: (json) => samplesSchema.parse(json),
    waivers: (json) => waiversSchema.parse(json),
    deadline: (json) =>
      readPolicy(path.join(scratch({ "policy.json": JSON.stringify(json) }), "policy.json")),
  };

  it.each(PAGES.filter((page) => blocksOf(page, "json").length > 0))(
    "of %s fit their schemas",
    async (page) => {
      for (const block of blocksOf(page, "json")) {
        const json = JSON.parse(block);
        const format = Object.keys(readers).find((key) => key in json);
        expect(format, `No schema is known for:\n${block}`).toBeDefined();
        await readers[format!]!(json);
      }
    },
  );
});

describe("the links", () => {
  it.each(PAGES)("of %s resolve", (page) => expect(brokenLinksOf(page)).toEqual([]));

  it("are reported when the file or the heading is missing", () => {
    const page =
      "# The `top`\n\n| a |\n| - |\n| [a](#the-top) [b](#end) [c](b.md) ![d](d.png) [e](a.md#the-top) |\n";
    expect(brokenLinksOf(path.join(scratch({ "a.md": page }), "a.md"))).toEqual(["#end", "b.md", "d.png"]);
  });
});
