import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { CanvasMock, TOKEN } from "../../../tests/support/canvas-mock.js";
import { writeFiles } from "../../../tests/support/shipshape.js";
import { textsIn } from "../../../tests/support/tiny-class.js";
import { clientOf, downloadOf, ReturnedClass, source } from "./returning.fixture.js";

const DAY_LATE = "2026-10-06T20:00:00Z";
const PENALTY = { penalty: { pointsPerDay: 1 } };
const TEAM = { id: 7, name: "Team A" };
const queue = (passed: number, mark?: string) => ({ "Queue.ts": source(passed, mark) });

/** Students 1 and 2 have 10 and 8 points, and student 3 has handed in nothing. */
async function course(options?: Parameters<typeof clientOf>[1]) {
  const mock = await CanvasMock.start();
  onTestFinished(() => mock.close());
  mock.enrol(1, "Student One").enrol(2, "Student Two").enrol(3, "Student Three");
  mock.handIn(1, queue(4)).handIn(2, queue(3));
  const [client, graded] = [clientOf(mock, options), new ReturnedClass()];
  return {
    ...{ mock, graded, ...client },
    async grade(policy?: object) {
      await client.pull();
      return graded.grade(client.folder, { policy });
    },
    push: (request = {}) => client.push(graded, request),
    sent: (pattern: RegExp) => mock.requests.filter((request) => pattern.test(request)).length,
    /** "score/comments" for each student. */
    state: () =>
      mock.students.map((each) => `${mock.scoreOf(each) ?? "-"}/${each.comments.length}`).join(" "),
  };
}

describe("canvas pull", () => {
  it("gives a batch the names, groups, times, deadlines and excusals", async () => {
    const { mock, grade, graded, sent, folder } = await course();
    mock.enrol(4, "Student Four", { group: TEAM, sisId: "1" }).enrol(5, "Student Four", { group: TEAM });
    mock.enrol(6, "Student Six", { group: { id: 8, name: "team-a" }, due: "2026-10-08T00:00:00Z" });
    mock
      .enrol(7, "Student Seven", { excused: true })
      .enrol(8, "Test Student")
      .enrol(9, "Student Nine", { entered: 0 });
    mock.handIn(5, queue(2), DAY_LATE).handIn(6, queue(1), DAY_LATE).handIn(7, queue(4)).handIn(8, queue(4));
    const { tally, warnings } = await grade(PENALTY);
    expect(tally.students.map(({ student, status, score }) => `${student} ${status} ${score}`)).toEqual([
      ...["1 graded 10", "2 graded 8", "3 missing null", "4 graded 5", "5 graded 5", "6 graded 4"],
      ...["7 graded 10", "9 missing null"],
    ]);
    expect(graded.result("5")).toMatchObject({
      name: "Student Four",
      group: "Team A (7)",
      lateness: { days: 1 },
    });
    expect((await graded.exported())["7"].withheld).toMatch(/Excused/);
    expect(warnings.filter((each) => /LMS/.test(each))).toEqual([
      expect.stringMatching(/gives 1 student a deadline/),
    ]);
    expect([sent(/store/), mock.tokensAtStore]).toEqual([5, 0]);
    expect(JSON.stringify(textsIn(folder))).not.toMatch(/mock-token|verifier/);
    await grade();
    expect(graded.result("4")).toMatchObject({ score: 6, lateness: { status: "late", penalty: 0 } });
  });

  it("fetches only what changed, and drops the earlier attempt's files", async () => {
    const { mock, pull, sent, folder } = await course();
    await pull();
    expect(await pull()).toMatchObject({ fetched: 0, unchanged: 2 });
    mock.handIn(2, { "Queue-1.ts": source(4) }, DAY_LATE);
    expect(await pull()).toMatchObject({ fetched: 1, unchanged: 1 });
    expect(sent(/store/)).toBe(3);
    expect(
      Object.keys(textsIn(folder))
        .map((name) => path.basename(name))
        .sort(),
    ).toEqual(["Queue-1.ts", "Queue.ts", "canvas-pull.json"]);
  });

  it("keeps every file inside its student's folder, whatever its name", async () => {
    const { mock, pull, folder } = await course();
    mock.handIn(1, {
      "../../a.ts": "1",
      "..": "2",
      "CON.ts": "3",
      "b.ts": "4",
      "B.ts": "5",
      [`${"é".repeat(300)}.ts`]: "6",
    });
    await pull();
    const files = Object.entries(textsIn(path.dirname(folder))).filter(([name]) =>
      name.startsWith("pulled/1-"),
    );
    expect(
      files
        .map(([, text]) => text)
        .sort()
        .join(""),
    ).toBe("123456");
  });

  it("backs off when throttled, and tries again after a broken connection", async () => {
    const { mock, pull, pauses } = await course();
    mock.fail(/GET \/submissions/, "throttle", 2).fail(/GET \/submissions/, "throttle-403");
    mock.fail(/store/, "cut-short").fail(/store/, "drop").fail(/store/, 502);
    expect(await pull()).toMatchObject({ fetched: 2, failures: [] });
    expect(pauses).toEqual([0.5, 1, 2, 0.5, 1, 2]);
  });

  it("holds work that could not be fetched or has no files, and fetches the rest later", async () => {
    const { mock, grade, graded } = await course();
    Object.assign(mock.handIn(3, {}).student(3), { body: "See my e-mail" });
    mock.fail(/store/, 404);
    await grade();
    expect(["1", "2", "3"].map((id) => graded.result(id).status)).toEqual([
      "needs-review",
      "graded",
      "needs-review",
    ]);
    await grade();
    expect(graded.result("1").score).toBe(10);
  });

  it("leaves a folder that batch refuses if it is stopped", async () => {
    const { mock, pull, graded, folder, api } = await course();
    api.download = () => Promise.reject(new Error("Stopped"));
    await expect(pull()).rejects.toThrow("Stopped");
    await expect(graded.grade(folder)).rejects.toThrow(/has not finished/);
    expect(mock.tokensAtStore).toBe(0);
  });

  it("follows no link to a next page on another origin", async () => {
    const { mock, pull, sent, folder } = await course();
    mock.nextOrigin = mock.store;
    await expect(pull()).rejects.toThrow(/the token goes only to/);
    expect([sent(/store/), existsSync(folder)]).toEqual([0, false]);
  });

  it.each([
    [{ token: "wrong" }, undefined, /does not accept the token/],
    [{}, 401, /answered 401 \(Refused for Bearer …\).*teacher or an assistant/],
    [{}, 404, /answered 404.*Check that the address/],
    [{}, 200, /not one of Canvas's API/],
    [{}, "throttle", /keeps asking for fewer requests/],
    [{ seconds: 0.05 }, "silence", /did not answer for 0.05 s/],
  ] as const)("writes nothing with %j and %s", async (options, fault, message) => {
    const { mock, pull, folder } = await course(options);
    if (fault) mock.fail(fault === 200 ? /submissions/ : /./, fault, Infinity);
    await expect(pull()).rejects.toThrow(message);
    expect(existsSync(folder)).toBe(false);
  });

  it("refuses an anonymous assignment, and a folder that holds something else", async () => {
    const { mock, pull, folder } = await course();
    await pull();
    mock.assignment.anonymous_grading = true;
    await expect(pull()).rejects.toThrow(/graded anonymously/);
    const list = readFileSync(path.join(folder, "canvas-pull.json"), "utf8");
    writeFiles(folder, { "canvas-pull.json": list.replace("3001", "3002") });
    await expect(pull()).rejects.toThrow(/holds another assignment/);
    const other = clientOf(mock);
    writeFiles(other.folder, { "thesis.txt": "" });
    await expect(other.pull()).rejects.toThrow(/did not write/);
    expect(readdirSync(other.folder)).toEqual(["thesis.txt"]);
  });
});

describe("canvas push", () => {
  it.each([201, 302] as const)(
    "posts each grade and page once, where the store answers %i",
    async (status) => {
      const { mock, grade, graded, push, plan, sent, state } = await course();
      Object.assign(mock, { uploadStatus: status }).assignment.points_possible = 20;
      await grade();
      await plan(graded);
      expect(sent(/^(?!GET)/)).toBe(0);
      expect(await push()).toMatchObject({ posted: [1, 2], left: { 3: expect.stringMatching(/^Missing/) } });
      expect(mock.student(2).comments).toMatchObject([
        {
          attempt: 1,
          text: expect.stringMatching(/^Score: 8 \/ 10\n/),
          files: [{ name: "feedback.html", content: graded.read("feedback/2.html") }],
        },
      ]);
      expect((await push()).posted).toEqual([]);
      expect([state(), sent(/PUT/), mock.tokensAtStore]).toEqual(["20/1 16/1 -/0", 2, 0]);
      expect(JSON.stringify(textsIn(graded.out.root))).not.toContain(TOKEN);
    },
  );

  it("never posts held, unmarked or excused work, or work that was handed in again", async () => {
    const { mock, grade, push, state } = await course();
    mock.enrol(4, "Student Four").enrol(5, "Student Five").enrol(6, "Student Six");
    mock.handIn(4, { "work.rar": "Rar!" }).handIn(5, queue(4, "unmarked")).handIn(6, queue(4));
    await grade();
    mock.handIn(1, queue(4)).handIn(3, queue(4)).student(2).excused = true;
    // This one hands in again after the list was read.
    mock.fail(/GET \/submissions\/6/, () => void mock.handIn(6, queue(1), DAY_LATE));
    const { left } = await push({ overwrite: true });
    expect(Object.values(left).map((why) => why.slice(0, 16))).toEqual([
      ...[
        "Canvas has other",
        "Excused in Canva",
        "Canvas has other",
        "Held for review",
        "A mark is pendin",
        "Canvas has other",
      ],
    ]);
    expect(state()).toBe("-/0 -/0 -/0 -/0 -/0 -/0");
  });

  it("replaces its own grade after a regrade, and someone else's only when told to", async () => {
    const { mock, grade, graded, push, state } = await course();
    await grade();
    await push();
    for (const id of ["1", "2"]) await graded.adjust(id, { value: "-1" });
    mock.student(2).entered = 5;
    mock.student(2).comments.push({
      id: 99_999,
      author: 2,
      text: "(Shipshape posted 5; reference 0123456789ab)",
      files: [],
    });
    expect((await push()).left[2]).toMatch(/--overwrite/);
    expect(state()).toBe("9/2 5/2 -/0");
    await push({ overwrite: true });
    mock.student(1).entered = undefined;
    expect((await push()).left[1]).toMatch(/--overwrite/);
    await push({ overwrite: true });
    expect(state()).toBe("9/2 7/3 -/0");
  });

  it("has one late penalty taken, also after another pull", async () => {
    const { mock, grade, graded, push, state } = await course();
    Object.assign(mock, { lateDeduction: 30 }).handIn(1, queue(4), DAY_LATE).handIn(2, queue(3), DAY_LATE);
    const policy = { ...PENALTY, extensions: { 2: "2026-10-09T00:00Z" } };
    await grade(policy);
    await push();
    await grade(policy);
    expect(graded.result("1")).toMatchObject({ status: "graded", score: 9 });
    expect((await push()).posted).toEqual([]);
    expect(state()).toBe("9/1 8/1 -/0");
    expect((await push({ latePenalty: false })).said).toMatch(/An earlier push cleared.*: 1 .* and 2 /);
  });

  it.each([
    [PENALTY, { latePenalty: false }],
    [undefined, {}],
  ])("leaves the penalty to Canvas with %j and %j", async (policy, request) => {
    const { mock, grade, push, state } = await course();
    Object.assign(mock, { lateDeduction: 30 }).handIn(1, queue(4), DAY_LATE);
    await grade(policy);
    expect((await push(request)).posted).toEqual([1, 2]);
    expect(state()).toBe("7/1 8/1 -/0");
  });

  it("asks for a review where staff cleared the late status in Canvas", async () => {
    const { mock, grade, graded } = await course();
    mock.handIn(1, queue(4), DAY_LATE).student(1).lateStatus = "none";
    await grade(PENALTY);
    expect(graded.result("1")).toMatchObject({ status: "needs-review", score: 10 });
  });

  it("posts a group's shared grade only if it is every member's", async () => {
    const { mock, grade, graded, push, state } = await course();
    for (const student of mock.students) student.group = TEAM;
    mock.handIn(1, queue(4)).student(3).excused = true;
    mock.assignment.group_category_id = 5;
    await grade();
    await push();
    await graded.adjust("2", { value: "-2" });
    expect((await push()).left[2]).toMatch(/members' grades differ/);
    expect(state()).toBe("10/1 10/1 -/0");
    mock.assignment.grade_group_students_individually = true;
    await push();
    expect([state(), mock.student(3).excused]).toEqual(["10/1 8/2 -/0", true]);
  });

  it.each([
    [/PUT/, "lose-answer"],
    [/PUT/, "drop"],
    [/PUT/, "throttle"],
    [/PUT/, 503],
    [/POST store/, "lose-answer"],
    [/comments\/files/, "drop"],
    [/GET \/submissions\/1/, 404],
  ] as const)("posts once though %s meets %s", async (pattern, fault) => {
    const { mock, grade, push, state, sent } = await course();
    await grade();
    mock.fail(pattern, fault);
    expect(await push()).toMatchObject({ posted: [1, 2], failed: {} });
    expect([state(), sent(/DELETE/)]).toEqual(["10/1 8/1 -/0", 0]);
  });

  it("goes on after a refusal, tells what the read-back lacks, and makes both good the next time", async () => {
    const { mock, grade, push, state } = await course();
    mock.handIn(3, queue(2));
    await grade();
    mock
      .fail(/PUT \/submissions\/1/, 400)
      .fail(/PUT \/submissions\/3/, () => void (mock.student(2).comments[0].files = []));
    expect(await push()).toMatchObject({
      posted: [3],
      failed: {
        1: expect.stringMatching(/answered 400/),
        2: "Canvas does not show the comment with its page",
      },
    });
    expect((await push()).posted).toEqual([1, 2]);
    expect(state()).toBe("10/1 8/1 6/1");
  });

  it("posts work from Canvas's own download, or from folders under the right title", async () => {
    const { mock, graded, push, state } = await course();
    await graded.grade(
      downloadOf({ "onestudent_1_50001_Queue.ts": source(4), "twostudent_2_40000_Queue.ts": source(3) }),
    );
    expect(await push()).toMatchObject({ posted: [1], left: { 2: expect.stringMatching(/other work/) } });
    await graded.grade(downloadOf({ "login2/": source(1), "login3/": source(2) }));
    await expect(push()).rejects.toThrow(/give --title "Doubling"/);
    await push({ title: "doubling" });
    expect([state(), mock.tokensAtStore]).toEqual(["10/1 -/0 6/1", 0]);
  });

  it("refuses another assignment, and one that takes no points", async () => {
    const { mock, grade, graded, push, sent } = await course();
    await grade();
    const other = clientOf(mock, { address: mock.address.replace("3001", "3002") });
    await expect(other.push(graded)).rejects.toThrow(/was graded from courses\/101\/assignments\/3001/);
    for (const [setting, message] of [
      [{ grading_type: "pass_fail" }, /takes no points/],
      [{ moderated_grading: true }, /moderated/],
      [{ published: false }, /not published/],
    ] as const) {
      Object.assign(mock.assignment, setting);
      await expect(push()).rejects.toThrow(message);
    }
    expect(sent(/^(?!GET)/)).toBe(0);
  });
});
