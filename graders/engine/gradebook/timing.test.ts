import path from "node:path";
import { describe, expect, it, vi } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { entry } from "./class.fixture.js";
import { Directory } from "./directory.js";
import { readTiming } from "./timing.js";

const entries = [
  entry("00123", { otherIds: ["student01@example.org"] }),
  entry("student02", { group: "Team A", work: "student02" }),
  entry("student03", { group: "Team-A", work: "student02" }),
  entry("4104", { submitted: "2026-10-01T10:00:00Z" }),
];
const deadline = "2026-10-05T23:59:00+02:00";

function timing({ policy, times }: { policy?: object; times?: string }) {
  const folder = scratch({ "policy.json": JSON.stringify(policy ?? {}), "times.csv": times ?? "" });
  return readTiming(
    entries,
    {
      policy: policy && path.join(folder, "policy.json"),
      times: times && path.join(folder, "times.csv"),
    },
    "folders",
  );
}

describe("the policy", () => {
  it("extends the deadline of a student or of a group in any spelling, and warns of an extension for nobody", async () => {
    const extensions = {
      "Student01@example.org": "2026-10-07 12:00",
      "team a": "2026-10-06 12:00",
      studnet02: deadline,
    };
    const read = await timing({ policy: { deadline, timeZone: "Europe/Madrid", extensions } });
    expect(read.entries.map(({ extension }) => extension?.slice(5))).toEqual([
      "10-07T12:00:00+02:00",
      "10-06T12:00:00+02:00",
      "10-06T12:00:00+02:00",
      undefined,
    ]);
    expect(read.warnings).toEqual([
      expect.stringMatching(/"studnet02". Did you mean "student02"/),
      expect.stringMatching(/unknown for 3 students/),
    ]);
  });

  it.each([
    [{ deadline: "2026-10-05T23:59" }, /deadline: .* has no time zone/],
    [
      { deadline, extensions: { student02: "2026-10-06 10:00" } },
      /extensions.student02: .* has no time zone/,
    ],
    [{ deadline, timeZone: "Europe/Madird" }, /Did you mean "Europe\/Madrid"/],
    [{ deadline, timeZone: "BST" }, /not the full name of a time zone/],
    [{ deadline, graceMinute: 5 }, /Did you mean "graceMinutes"/],
    [{ deadline, penalty: { maxPercent: 50 } }, /either "percentPerDay" or "pointsPerDay"/],
    [{ deadline, penalty: { percentPerDay: -10 } }, /penalty.percentPerDay/],
    [{ deadline, schemaVersion: 2 }, /newer Shipshape/],
    [{ graceMinutes: 5 }, /has no "deadline"/],
  ])("refuses %j", (policy, why) => expect(timing({ policy })).rejects.toThrow(why));
});

describe("the hand-in times", () => {
  it("fill in what the download lacks, with one time for a group", async () => {
    const times =
      "Times\n\nStudent;Submitted\n123;2026-10-05 10:00\nstudent03;2026-10-06 08:00\n4104;2026-10-09 10:00\nx;2026-10-09 10:00";
    const read = await timing({ policy: { deadline }, times });
    expect(read.entries.map(({ submitted }) => submitted)).toEqual([
      "2026-10-05T10:00:00",
      "2026-10-06T08:00:00",
      "2026-10-06T08:00:00",
      "2026-10-01T10:00:00Z",
    ]);
    expect(read.warnings.join("\n")).toMatch(
      /1 row for nobody.*line 7[^]*its own hand-in time[^]*name no zone/,
    );
  });

  it("look for a similar id only for the row that the warning names", async () => {
    const unknown = vi.spyOn(Directory.prototype, "unknown");
    const rows = ["x", "y", "z"].map((id) => `${id},2026-10-05 10:00`);
    const read = await timing({ times: ["student,submitted", ...rows].join("\n") });
    expect(read.warnings).toEqual([expect.stringMatching(/3 rows for nobody.*line 2: .*"x"/)]);
    expect(unknown.mock.calls).toEqual([["x"]]);
  });

  it("may name a group in a file that has the headings of Canvas's gradebook", async () => {
    const read = await timing({ times: "Student,ID,Submitted\nTeam A,,2026-10-05 10:00" });
    expect(read.entries[2].submitted).toBe("2026-10-05T10:00:00");
  });

  it("can be Moodle's worksheet", async () => {
    const times =
      'Identifier,Email address,Last modified (submission)\nParticipant 123,,"Monday, 5 October 2026, 9:14 PM"\nParticipant 9,,-';
    const read = await timing({ times });
    expect([read.entries[0].submitted, read.warnings]).toEqual(["2026-10-05T21:14:00", []]);
  });

  it("refuse two times for one student, and a time that cannot be read", async () => {
    const twice = "student,submitted\nstudent02,2026-10-05 10:00\nstudent02,2026-10-06 10:00";
    await expect(timing({ times: twice })).rejects.toThrow(/line 3: student02 has another time/);
    await expect(timing({ times: "student,submitted\nstudent02,soon" })).rejects.toThrow(/line 2: "soon"/);
  });
});
