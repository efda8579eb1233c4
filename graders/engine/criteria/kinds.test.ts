import { expect, it } from "vitest";
import { publicPart } from "../course/kit.js";
import { courseOf, CRITERIA } from "../grading/pipeline.fixture.js";
import { courseProblems } from "../grading/prepare/prepare-course.js";
import { kindOf, KINDS } from "./kinds.js";

const criteria = [
  ...CRITERIA,
  { id: "fast", title: "Fast", points: 0, kind: "efficiency", suites: ["large"] },
  { id: "lint", title: "Lint", points: 0, kind: "lint", rules: { eqeqeq: 2 } },
  { id: "style", title: "Style", points: 0, kind: "manual" },
];

it("has an example here of every kind", () => {
  expect(criteria.map(({ kind }) => kind).sort()).toEqual(KINDS.map(({ name }) => name).sort());
});

it("puts no key in the kit that its kind does not list", () => {
  const { material, prepared } = courseOf(criteria);
  for (const part of [material, material.assignment, ...material.assignment.criteria]) part.added = "SECRET";
  expect(JSON.stringify(publicPart(material, prepared))).not.toContain("SECRET");
});

it("keeps titles and hints out of what must be run", () => {
  const { assignment } = courseOf(criteria).material;
  for (const part of [...assignment.criteria, ...assignment.criteria[1].rules])
    Object.assign(part, { title: "WORDS", hint: "WORDS" });
  expect(JSON.stringify(assignment.criteria.map((each) => kindOf(each).requires(each)))).not.toContain(
    "WORDS",
  );
});

it("finds faulty versions that no criterion counts, and criteria that count none", () => {
  const { material } = courseOf([
    CRITERIA[0],
    { ...CRITERIA[3], in: ["add"] },
    { ...CRITERIA[3], id: "more", in: ["peek"] },
  ]);
  expect(courseProblems(material)).toEqual([
    expect.stringContaining('No criterion counts the faulty version "no-take"'),
    expect.stringContaining('"more" counts no faulty version'),
  ]);
});
