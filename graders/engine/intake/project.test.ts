import { describe, expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { assignmentSchema } from "../criteria/rubric-schema.js";
import { held, ready, renamed, saved, under, zip, type Contents } from "./intake.fixture.js";
import { readSubmission } from "./submission.js";

function projectOf(template: Record<string, string>, instructors: Record<string, string>, kind = "types") {
  const isTest = ([path]: [string, string]) => /test/.test(path);
  const entries = Object.entries(instructors);
  return {
    assignment: assignmentSchema.parse({
      id: "a",
      title: "A",
      points: 1,
      given: Object.keys(template).filter((path) => path.endsWith(".css")),
      allow: { imports: ["supertest"] },
      project: { runner: "project", framework: "jest", tests: ["**/*.test.*"] },
      criteria: [{ id: "c", title: "C", kind, points: 1 }],
    }),
    template,
    preTests: Object.fromEntries(entries.filter(isTest)),
    hiddenTests: { "edge.test.js": "// hidden\n" },
    projectFiles: Object.fromEntries(
      entries.filter((each) => !isTest(each)).map(([path, text]) => [path, btoa(text)]),
    ),
    typeSettings: {},
    customRules: {},
    packagesFrom: ".",
  };
}

const INSTRUCTORS = {
  "package.json": "{}\n",
  "jest.config.js": 'module.exports = { modulePaths: ["."] };\n',
  "setup.js": "// set-up\n",
  "data/words.json": "[]\n",
  "data/sample.gz": "zipped",
  "shop.test.js": 'require("./shop");\n',
  "test/helpers.js": "// helpers\n",
};
const STUBS = { "shop.js": "// TODO: shop\n", "lib/cart.js": "// TODO: cart\n" };
const WORK = {
  "shop.js": 'const cart = require("./lib/cart");\n',
  "lib/cart.js": 'require("../data/words.json");\n',
};
const PROJECT = { ...INSTRUCTORS, ...WORK };
const shop = projectOf(STUBS, INSTRUCTORS);

const read = (files: Contents, material = shop) => readSubmission(saved("work.zip", zip(files)), material);
const graded = async (files: Contents, material = shop) => ready(await read(files, material)).files;

describe("a submission to an imported project", () => {
  it("may be the instructor's own folder, with all that tools leave in it", async () => {
    const folder = scratch({
      ...PROJECT,
      "edge.test.js": "// hidden\n",
      "dist/shop.js": "// built",
      "dist/lib/cart.js": "// built",
      "coverage/report.js": "",
      "node_modules/a/shop.js": "",
    });
    expect(await readSubmission(folder, projectOf(STUBS, INSTRUCTORS, "coverage"))).toEqual({
      kind: "ready",
      files: WORK,
      notes: ["Left out, as no part of the work: node_modules/."],
    });
  });

  it("may be the template, though an archive is among its data", async () => {
    expect(await read({ ...INSTRUCTORS, ...STUBS })).toEqual({ kind: "ready", files: STUBS, notes: [] });
  });

  it.each<[string, Contents]>([
    ["in wrappers", under("a/out/shop/", PROJECT)],
    ["in an inner zip", { "inner.zip": zip(under("shop/", PROJECT)) }],
    ["in other letter case", renamed(PROJECT, (name) => name.replace("lib/cart", "LIB/Cart"))],
    ["as copies", renamed(PROJECT, (name) => name.replace(/(cart|shop)\.js/, "$1 (1).js"))],
    ["with added endings", { "shop.js.txt": WORK["shop.js"], "lib/cart.js.js": WORK["lib/cart.js"] }],
    ["in UTF-16", { ...PROJECT, "shop.js": Buffer.from(`\ufeff${WORK["shop.js"]}`, "utf16le") }],
    ["without its folders", renamed(PROJECT, (name) => name.replace(/.*\//, ""))],
    [
      "beside a backup",
      { ...PROJECT, "old/shop.js": "// old", "old/lib/cart.js": "// old", "shop (1).js": "// old" },
    ],
  ])("is found %s", async (_, files) => {
    expect(await graded(files)).toEqual(WORK);
  });

  it("has its requires repaired", async () => {
    const work = ready(await read({ ...PROJECT, "shop.js": 'const cart = require("./Lib/Cart");\n' }));
    expect(work.files).toEqual(WORK);
    expect(work.notes).toEqual(['In shop.js, the import "./Lib/Cart" was read as "./lib/cart".']);
  });

  it("brings the modules and assets that its source uses, and no others", async () => {
    const used = {
      "shop.js":
        'require("./util"); require("@/tax"); require(`./commands/${name}`); read("list.txt"); import "./a.css";',
      "util/index.js": 'require("./rates.json");',
      "util/rates.json": "{}",
      "tax.js": "// tax",
      "commands/add.js": "// add",
      "lib/spare.js": "// spare",
      "list.txt": "a b",
      "a.css": "a { background: url(./logo.png) }",
    };
    const work = ready(
      await read({ ...PROJECT, ...used, "logo.png": Buffer.alloc(99), "scratch.js": "(", "notes.txt": "" }),
    );
    expect(work.files).toEqual({ ...WORK, ...used, "logo.png": "" });
    expect(work.notes).toEqual(["Not graded, since the work does not import it: scratch.js."]);
  });

  it("never brings the instructor's files, settings, or what would be found before them", async () => {
    const work = ready(
      await read({
        ...PROJECT,
        ...Object.fromEntries(
          [
            ...[
              "package.json",
              "setup.js",
              "shop.test.js",
              "test/helpers.js",
              "data/words.json",
              "edge.test.js",
            ],
            ...[
              "lib/package.json",
              "lib/tsconfig.json",
              "lib/.babelrc",
              "lib/__mocks__/cart.js",
              "babel.config.cjs",
            ],
            ...[
              "setup.ts",
              "supertest.js",
              "lib/supertest.js",
              "lib/node_modules/a/index.js",
              "lib/mine.test.js",
            ],
          ].map((path) => [path, "// mine\n"]),
        ),
      }),
    );
    expect(work.files).toEqual(WORK);
    expect(work.notes.join()).toMatch(/Ignored, since the instructor's .*package\.json/);
  });

  it("keeps a module that it imports from a reserved path, under another name", async () => {
    const files = await graded({ ...PROJECT, "shop.js": 'require("./db.config");', "db.config.js": "// db" });
    expect(files).toEqual({ ...WORK, "shop.js": 'require("./db-config-own");', "db-config-own.js": "// db" });
  });

  it("brings its own tests where they are graded, even at the path of a hidden test", async () => {
    const tests = { "lib/cart.test.js": 'require("../test/make");', "test/make.js": "// make" };
    const files = await graded(
      { ...PROJECT, ...tests, "edge.test.js": "// mine", "shop.test.js": "// edited" },
      projectOf(STUBS, INSTRUCTORS, "coverage"),
    );
    expect(files).toEqual({ ...WORK, ...tests, "edge-own.test.js": "// mine" });
  });

  it("leaves out what the compiler wrote, and takes another spelling of a module", async () => {
    const app = projectOf(
      { "src/App.tsx": "// TODO", "src/sum.ts": "// TODO", "src/App.css": "a {}" },
      { "package.json": "{}" },
    );
    const work = { "src/App.jsx": 'import "./App.css"; import "./sum";', "src/sum.ts": "// sum" };
    const built = { "src/sum.js": "// built", "lib/sum.js": "// built", "src/sum.d.ts": "// built" };
    expect(await graded({ ...work, ...built, "src/App.css": "b {}" }, app)).toEqual(work);
  });

  it("gets its folder back if only the contents of that were handed in", async () => {
    const app = projectOf({ "src/app.ts": "// TODO", "src/routes/index.ts": "// TODO" }, {});
    const work = {
      "app.ts": 'import "./routes"; import "./db/index.js";',
      "routes/index.ts": "// routes",
      "db/index.ts": "// db",
    };
    expect(await graded(work, app)).toEqual(under("src/", work));
  });

  it.each<[Contents, RegExp]>([
    [
      { ...under("a/", PROJECT), ...under("b/", { ...PROJECT, "shop.js": "// other" }) },
      /copies of the project, in a\/ and b\//,
    ],
    [{ ...INSTRUCTORS, ...STUBS, ...under("mine/", PROJECT) }, /different versions of shop\.js/],
    [{ "shopp.js": "// a", "x.js": "// b" }, /If shopp\.js is meant to be shop\.js/],
    [{ "Shop.java": "" }, /Java \(Shop\.java\) and no JavaScript\. Hand in shop\.js and lib\/cart\.js/],
  ])("is held if the work is in doubt (%#)", async (files, reason) => {
    expect(held(await read(files)).reason).toMatch(reason);
  });
});
