import { spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import yauzl from "yauzl";
import { beforeAll, describe, expect, it } from "vitest";
import { inProcess } from "./support/in-process.js";
import { endsWith, runAsUser, USER_ENV } from "./support/npm.js";
import { copyFolder, ROOT, scratch, writeFiles } from "./support/shipshape.js";
import { runScript } from "./support/workflows.js";

const ID = "battleship-classic";
const root = scratch();
// As /autograder is, so that the unprivileged user can reach the packages.
chmodSync(root, 0o755);
const out = scratch({ "policy.json": '{ "graceMinutes": 5, "penalty": { "percentPerDay": 10 } }' });
const zip = path.join(out, "autograder.zip");
const at = (name: string) => path.join(root, name);
const DUE = "2026-10-05T23:59:00.000000-07:00";

const NOBODY = { uid: 65534, gid: 65534 };
const canBeNobody = spawnSync(process.execPath, ["--version"], NOBODY).status === 0;

/** The programs that `run_autograder` needs, and no bubblewrap, as on Gradescope. */
const programs = scratch();

/** A folder laid out like Node's download site, whose "Node" is the one that runs this test. */
async function nodeMirror(): Promise<string> {
  const version = /NODE_VERSION=(.*)/.exec(readFileSync(at("source/setup.sh"), "utf8"))![1];
  const name = `node-v${version}-linux-${process.arch}`;
  const mirror = scratch({ [`${name}/bin/node`]: `#!/bin/sh\nexec "${process.execPath}" "$@"\n` });
  const script = [
    `chmod +x ${name}/bin/node`,
    `mkdir v${version}`,
    `cd v${version}`,
    `tar -czf ${name}.tar.gz -C .. ${name}`,
    "sha256sum *.gz >SHASUMS256.txt",
  ];
  await endsWith(0, runScript(script, mirror));
  return pathToFileURL(mirror).href;
}

async function autograde(
  work: Record<string, string> | string,
  metadata: object | string = { created_at: DUE },
) {
  for (const name of ["submission", "results"]) rmSync(at(name), { recursive: true, force: true });
  if (typeof work === "string") copyFolder(path.join(ROOT, work, ID), at("submission/my work"));
  else writeFiles(at("submission"), work);
  const known = { id: 1, assignment: { due_date: DUE }, users: [{ id: 7, email: "student01@example.org" }] };
  writeFileSync(
    at("submission_metadata.json"),
    typeof metadata === "string" ? metadata : JSON.stringify({ ...known, ...metadata }),
  );
  const { stdout } = await endsWith(
    0,
    runAsUser(at("run_autograder"), [], { cwd: root, env: { ...USER_ENV, PATH: programs } }),
  );
  return { ...JSON.parse(readFileSync(at("results/results.json"), "utf8")), stdout };
}

describe.skipIf(process.platform !== "linux")(
  "the Gradescope autograder (Linux only, as Gradescope is)",
  () => {
    beforeAll(async () => {
      for (const name of ["bash", "cat", "chmod", "dirname", "mkdir", "timeout"]) {
        const found = spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout.trim();
        symlinkSync(found, path.join(programs, name));
      }
      await endsWith(
        0,
        inProcess([
          "release",
          "-a",
          ID,
          "--for",
          "gradescope",
          "--out",
          out,
          "--policy",
          path.join(out, "policy.json"),
        ]),
      );
      writeFiles(at("source"), unzipSync(readFileSync(zip)));
      cpSync(at("source/run_autograder"), at("run_autograder"));
      chmodSync(at("run_autograder"), 0o755);
      await endsWith(
        0,
        runAsUser("bash", [at("source/setup.sh")], { cwd: out, env: { NODE_MIRROR: await nodeMirror() } }),
      );
    });

    it("has its two programs at the top of the zip, and no other assignment", async () => {
      const modes: Record<string, number> = {};
      for await (const entry of (await yauzl.openPromise(zip)).eachEntry())
        modes[entry.fileName] = (entry.externalFileAttributes >>> 16) & 0o777;
      expect(modes).toMatchObject({ "setup.sh": 0o755, run_autograder: 0o755, "rubric.json": 0o644 });
      expect(Object.keys(modes).filter((name) => /squares|battleship\/|samples/.test(name))).toEqual([]);
    });

    let late: Awaited<ReturnType<typeof autograde>>;

    it("shows pre-tests at once, and points after publishing", async () => {
      const assignment = { due_date: DUE, total_points: "100.0" };
      late = await autograde("reference", { created_at: "2026-10-07T08:00:00.120000Z", assignment });
      const { tests, stdout } = late;
      expect(stdout).toMatch(/^Warning: .* 100 points in Gradescope and 30 in the rubric.*Score: 24 \/ 30/s);
      expect(tests).not.toContainEqual(expect.objectContaining({ visibility: "hidden" }));
      const shown = tests.filter(({ visibility }: { visibility: string }) => visibility === "visible");
      expect(shown.length).toBeGreaterThan(0);
      for (const test of shown)
        expect(test).toEqual({ name: expect.any(String), visibility: "visible", status: "passed" });
      expect(tests).toContainEqual(
        expect.objectContaining({ visibility: "after_published", max_score: expect.any(Number) }),
      );
    });

    it("takes lateness from the metadata, and runs the work as an unprivileged user", () => {
      const { score, output, stdout } = late;
      expect(score).toBe(24);
      expect(output).toMatch(/2 days/);
      expect(stdout).toContain(
        canBeNobody ? "permission model and an unprivileged user." : "cannot run as the user",
      );
    });

    it.runIf(canBeNobody)("leaves that user nothing but Node and the packages", async () => {
      await autograde({ "a.pdf": "" });
      const names = ["source", ...readdirSync(at("source")).map((name) => `source/${name}`)];
      const may = (right: string) =>
        [...names, "results", "results/results.json", "submission", "submission_metadata.json"].filter(
          (name) => spawnSync("test", [right, at(name)], NOBODY).status === 0,
        );
      expect([may("-r"), may("-w")]).toEqual([["source/node", "source/node_modules"], []]);
    });

    it("grades without a penalty when the metadata cannot be read", async () => {
      expect(await autograde("reference", "{")).toMatchObject({
        score: 30,
        output: expect.stringMatching(/lateness is unknown/),
      });
    });

    it("gives work that it cannot read a reason, and the 0 that the format needs", async () => {
      const { score, output } = await autograde({ "Board.java": "class Board {}" });
      expect(score).toBe(0);
      expect(output).toMatch(/java/i);
    });

    it.each([
      ["the hidden tests are gone", `source/graders/course/${ID}/hidden`],
      ["nothing is installed", "source/node_modules"],
    ])("still writes results, marked as not graded, when %s", async (_, name) => {
      renameSync(at(name), at("away"));
      const { score, tests } = await autograde("reference").finally(() => renameSync(at("away"), at(name)));
      expect(score).toBe(0);
      expect(tests[0]).toMatchObject({ name: "Not graded yet", visibility: "visible" });
    });
  },
);
