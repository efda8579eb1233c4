import { describe, expect, it } from "vitest";
import { normaliseTime, readDeadline } from "./times.js";

describe("normaliseTime", () => {
  it.each([
    ["2026-10-05T21:14:07Z", "2026-10-05T21:14:07Z"],
    ["2026-10-05T21:14:07.120000-07:00", "2026-10-05T21:14:07.120000-07:00"],
    ["2026-10-05 21:14:07 -0700", "2026-10-05T21:14:07-07:00"],
    ["2026-10-05 9:14 UTC", "2026-10-05T09:14:00Z"],
    ["2026/10/5 21:14 GMT+2", "2026-10-05T21:14:00+02:00"],
    ["Monday, 5 October 2026, 9:14 PM", "2026-10-05T21:14:00"],
    ["Oct 5, 2026 at 12:05am", "2026-10-05T00:05:00"],
    ["5.10.2026 21:14", "2026-10-05T21:14:00"],
    ["25/10/2026 12:14\u202fPM", "2026-10-25T12:14:00"],
    ["10/25/26 21:14", "2026-10-25T21:14:00"],
  ])("reads %s", (text, time) => expect(normaliseTime(text, "here")).toBe(time));

  it.each([
    ["10/05/2026 21:14", /day or the month first/],
    ["2026-10-05", /not a date with a time/],
    ["2026-02-30 10:00", /that exists/],
    ["2026-10-05 25:00", /that exists/],
    ["2026-10-05 21:14 BST", /not a date with a time/],
    ["tomorrow", /not a date/],
  ])("refuses %s", (text, why) => expect(() => normaliseTime(text, "here")).toThrow(why));
});

describe("readDeadline", () => {
  it("takes the offset from the zone", () => {
    expect(readDeadline("2026-10-05 23:59", "Europe/Madrid", "here")).toBe("2026-10-05T23:59:00+02:00");
    expect(readDeadline("2026-11-05 23:59", "Europe/Madrid", "here")).toBe("2026-11-05T23:59:00+01:00");
  });

  it("refuses a deadline on nobody's clock", () => {
    expect(() => readDeadline("2026-10-05 23:59", undefined, "here")).toThrow(/has no time zone/);
  });
});
