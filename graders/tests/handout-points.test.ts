import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { foldersOf, loadCourse } from "../engine/course/course.js";
import { ROOT } from "./support/shipshape.js";

const course = await loadCourse(ROOT);

/** The rows of the table under "Points", as their first cell and their number. */
function pointsTable(handout: string): [string, number][] {
  const [section] = handout.split(/^## Points$/m)[1].split(/^## /m);
  const rows = section.replaceAll(/[*`]/g, "").matchAll(/^\| (.+?) +\|(?:.*\|)? +([\d.]+) +\|/gm);
  return [...rows].map(([, title, points]) => [title, Number(points)]);
}

it.each(course.rubric.assignments)("the handout of $id gives the rubric's points", (assignment) => {
  const handout = readFileSync(path.join(foldersOf(course, assignment).template, "README.md"), "utf8");
  expect(pointsTable(handout)).toEqual([
    ...assignment.criteria.map(({ title, points }) => [title, points]),
    ["Total", assignment.points],
  ]);
});
