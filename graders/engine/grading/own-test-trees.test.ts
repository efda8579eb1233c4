import { expect, it } from "vitest";
import { ownTree, referenceTree } from "./own-test-trees.js";

const course = {
  template: { "src/main.ts": "stub" },
  reference: {
    "src/main.ts": 'import { clamp } from "./util.js";',
    "src/util.ts": "export const clamp = 1;",
    "tests/own/model.test.ts": "model",
  },
};
const mutants = [
  { id: "a", file: "src/util.ts", text: "export const clamp = 2;" },
  { id: "b", file: "src/main.ts", text: 'import { clamp } from "./util.js"; 2;' },
];
const treeFor = (files) =>
  referenceTree(course, mutants, ownTree({}, { "src/main.ts": "student", ...files }));

it("lets own tests import the pre-tests' helpers, but not the pre-tests", () => {
  const preTests = { "tests/pre/a.test.ts": "", "tests/pre/helpers.ts": "" };
  expect(Object.keys(ownTree(preTests, {}).files)).toEqual(["tests/pre/helpers.ts"]);
});

it("replaces the student's source with the reference's, and brings none of its tests", () => {
  expect(treeFor({ "src/helper.ts": "kept" })).toEqual({
    files: {
      "src/main.ts": course.reference["src/main.ts"],
      "src/util.ts": course.reference["src/util.ts"],
      "src/helper.ts": "kept",
    },
    testsBy: "student",
    mutants,
  });
});

it("keeps a student's file that has the name of a private file of the reference", () => {
  const tree = treeFor({ "src/util.ts": "student's" });
  expect(tree.files).toEqual({
    "src/util.ts": "student's",
    "src/main.ts": 'import { clamp } from "./(reference) util.js";',
    "src/(reference) util.ts": "export const clamp = 1;",
  });
  expect(tree.mutants).toMatchObject([
    { file: "src/(reference) util.ts" },
    { text: expect.stringContaining("(reference) util") },
  ]);
});

it("lets no file of the student's answer an import of the reference's", () => {
  const reference = { "src/main.tsx": 'import "./util";', "src/util/index.ts": "reference" };
  const student = ownTree({}, { "src/main.ts": "student", "src/util.ts": "student" });
  expect(referenceTree({ template: { "src/main.tsx": "" }, reference }, [], student).files).toEqual({
    "src/main.tsx": 'import "./util/(reference) index";',
    "src/util/(reference) index.ts": "reference",
    "src/util.ts": "student",
  });
});
