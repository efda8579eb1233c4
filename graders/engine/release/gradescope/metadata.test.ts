import { expect, it } from "vitest";
import { scratch } from "../../../tests/support/shipshape.js";
import { readHandIn, totalWarnings } from "./metadata.js";

const day = (number: number) => `2026-10-0${number}T23:59:00.000000-07:00`;
const policy = {
  schemaVersion: 1 as const,
  graceMinutes: 0,
  extensions: { "Student02@example.org": day(8), "007": day(9) },
};
const read = (metadata: object) =>
  readHandIn(`${scratch({ "m.json": JSON.stringify(metadata) })}/m.json`, policy);
const metadata = {
  created_at: day(6),
  assignment: { due_date: day(5), total_points: "20.0" },
  previous_submissions: [],
};

it.each([
  ["the assignment's date", [{ id: 7, sid: null, email: "student01@example.org" }], day(5)],
  ["the student's own date", [{ id: 7, assignment: { due_date: day(7) } }], day(7)],
  ["an extension of any member", [{ id: 7 }, { email: "student02@example.org" }], day(8)],
  ["an extension for an id whose zeros were dropped", [{ id: 1, sid: "7" }], day(9)],
  ["no extension of an address in another domain", [{ email: "student02@example.com" }], day(5)],
  ["the assignment's date when nobody is listed", undefined, day(5)],
])("goes by %s", async (_, users, due) => {
  expect(await read({ ...metadata, users })).toMatchObject({ submitted: day(6), due });
});

it("does not guess at a time with no offset", async () => {
  expect(await read({ ...metadata, created_at: "2026-10-06T23:59:00", users: [{ sid: "0001" }] })).toEqual({
    student: "0001",
    due: day(5),
    totalPoints: 20,
  });
});

it("reads a time with a space, or with no colon in its offset", async () => {
  expect((await read({ created_at: "2026-10-06 23:59:00 -0700" })).submitted).toBe(
    "2026-10-06T23:59:00-07:00",
  );
});

it.each([
  ["100.0", 1],
  [100, 1],
  ["0.0", 1],
  ["12.50", 0],
  ["", 0],
  ["many", 0],
  [null, 0],
  [undefined, 0],
])("compares the total %j with the rubric's, and still reads the date", async (total_points, warnings) => {
  const handIn = await read({ assignment: { due_date: day(5), total_points } });
  expect(handIn.due).toBe(day(5));
  expect(totalWarnings(handIn, 12.5)).toEqual(
    Array(warnings).fill(expect.stringContaining(`${Number(total_points)} points in Gradescope and 12.5 in`)),
  );
});

it("keeps the policy's deadline over an earlier extension, where Gradescope gives no date", async () => {
  const file = `${scratch({ "m.json": JSON.stringify({ users: [{ email: "student02@example.org" }] }) })}/m.json`;
  expect((await readHandIn(file, { ...policy, deadline: day(9) })).due).toBe(day(9));
});
