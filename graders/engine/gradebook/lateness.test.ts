import { describe, expect, it } from "vitest";
import { latenessOf } from "./lateness.js";
import type { Policy } from "./policy.js";

const due = "2026-10-23T23:00:00+02:00";
const policy: Policy = {
  schemaVersion: 1,
  deadline: due,
  timeZone: "Europe/Madrid",
  graceMinutes: 15,
  penalty: { percentPerDay: 10, maxPercent: 35 },
  extensions: {},
};

describe("latenessOf", () => {
  it.each([
    ["at the deadline", "2026-10-23T21:00:00Z", 0, 0],
    ["at the end of the grace", "2026-10-23T23:15:00+02:00", 0, 0],
    ["a second after it", "2026-10-23T23:15:01+02:00", 1, 5],
    ["on the zone's clock", "2026-10-24T23:15:00", 1, 5],
    ["at the end of a day of 25 hours", "2026-10-25T23:15:00+01:00", 2, 10],
    ["just after that", "2026-10-25T23:16:00+01:00", 3, 15],
    ["past the cap", "2026-11-22T12:00:00Z", 30, 17.5],
  ])("%s", (_, submitted, days, penalty) => {
    const status = days > 0 ? "late" : "on-time";
    expect(latenessOf({ due, submitted, maxScore: 50 }, policy)).toMatchObject({ status, days, penalty });
  });

  it("is unknown, and free, with no hand-in time", () => {
    const lateness = latenessOf({ due, submitted: undefined, maxScore: 50 }, policy);
    expect(lateness).toEqual({ status: "unknown", due, days: 0, penalty: 0 });
  });

  it("can count in points, on a clock that is only an offset", () => {
    const inPoints = { ...policy, timeZone: undefined, penalty: { pointsPerDay: 2, maxPoints: 3 } };
    const penaltyAt = (submitted: string) => latenessOf({ due, submitted, maxScore: 50 }, inPoints).penalty;
    expect(["2026-10-23T23:10", "2026-10-23T23:20", "2026-10-30T23:20"].map(penaltyAt)).toEqual([0, 2, 3]);
  });
});
