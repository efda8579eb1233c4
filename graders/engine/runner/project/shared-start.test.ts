import { expect, it } from "vitest";
import { runWithSharedStart } from "./shared-start.js";

const FILES = ["a.test.js", "b.test.js", "exam.test.js"];

/** Each test says whether its run could read the hidden tests. Gives the report, and the files of each start. */
async function runWith(outcomes: Record<string, object>) {
  const starts: string[][] = [];
  const request = {
    trees: { main: { files: {}, hidden: ["exam.test.js"] } },
    files: FILES.map((file) => ({ tree: "main", file })),
  };
  const report = await runWithSharedStart(request, async ({ trees, files }) => {
    starts.push(files.map(({ file }) => file));
    const reports = files.map(({ file }) => {
      const text = trees.main.hidden.includes(file) ? "secret" : "open";
      return {
        tests: [],
        outcomes: { one: { status: "passed", logs: [text], failure: { message: text }, ...outcomes[file] } },
      };
    });
    return { files: reports, log: { kills: [], refusals: [] } };
  });
  expect(JSON.stringify(report.files.slice(0, 2))).not.toContain("secret");
  return { starts, statuses: report.files.map((file) => file.outcomes.one.status), report };
}

it("starts once where no pre-test fails, or one only had to be stopped", async () => {
  const stopped = { status: "failed", runaway: { limit: "cpu" } };
  expect(await runWith({ "a.test.js": stopped, "exam.test.js": { status: "failed" } })).toMatchObject({
    starts: [FILES],
    statuses: ["failed", "passed", "failed"],
  });
});

it("runs a failing file of pre-tests again, away from the hidden tests", async () => {
  const { starts, report } = await runWith({ "b.test.js": { status: "failed" } });
  expect(starts).toEqual([FILES, ["b.test.js"]]);
  expect(report.files[1].outcomes.one.failure.message).toBe("open");
});

it("runs everything apart where a violation has to be put in words", async () => {
  const { starts } = await runWith({ "exam.test.js": { status: "failed", failure: { violation: {} } } });
  expect(starts).toEqual([FILES, FILES]);
});
