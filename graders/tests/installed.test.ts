import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { unpackTar } from "modern-tar";
import { beforeAll, describe, expect, it } from "vitest";
import { endsWith, npm, runAsUser } from "./support/npm.js";
import { copyFolder, ROOT, run, scratch, writeFiles } from "./support/shipshape.js";
import { NO_BASH, readYaml, runJob, runScript } from "./support/workflows.js";

const read = (...parts: string[]) => readFileSync(path.join(...parts), "utf8");
const tools = scratch({ "package.json": "{}" });
const course = path.join(scratch(), "cours d'été");
const kit = path.join(scratch(), "kit");
let tarball: string;

function shipshapeOf(project: string, args: string[], cwd = course) {
  return runAsUser(
    process.execPath,
    [path.join(project, "node_modules/shipshape/bin/shipshape.js"), ...args],
    { cwd },
  );
}

/** `npm pack` may run `prepare`, which would rebuild dist/ under the other tests. So it packs a copy with no scripts. */
beforeAll(async () => {
  const copy = scratch();
  cpSync(ROOT, copy, {
    recursive: true,
    filter: (source) => !/^(node_modules|\.git|\.shipshape-cache|out)$/.test(path.relative(ROOT, source)),
  });
  writeFiles(copy, {
    "package.json": JSON.stringify({ ...JSON.parse(read(ROOT, "package.json")), scripts: {} }),
  });
  const { stdout } = await endsWith(0, npm(["pack", "--silent"], copy));
  tarball = path.join(copy, stdout.trim());
  await endsWith(0, npm(["install", tarball], tools));
  await endsWith(0, shipshapeOf(tools, ["init", course], tools));
});

describe("the package", () => {
  it("holds the engine, its types, the schema and the starter, and nothing of our course", async () => {
    const names = (await unpackTar(gunzipSync(readFileSync(tarball)))).map(({ header }) =>
      header.name.replace("package/", ""),
    );
    expect(names).toEqual(
      expect.arrayContaining([
        "dist/index.js",
        "dist/index.d.ts",
        "dist/review/app.js",
        "rubric.schema.json",
        "graders/starter/rubric.json",
      ]),
    );
    const known =
      /^(bin|dist|graders\/(starter|scaffold|examples)|\.github\/workflows)\/|^(package\.json|rubric\.schema\.json|README\.md|LICENSE)$/;
    expect(
      names.filter((name) => !known.test(name) || /battleship|squares|^dist.*\.(test|fixture)\./i.test(name)),
    ).toEqual([]);
  });
});

describe("a new course, before its own install", () => {
  it("uses every kind of criterion, and has its schema, its dot files and its own Shipshape", () => {
    const { $schema, assignments } = JSON.parse(read(course, "rubric.json"));
    const kinds = new Set(assignments[0].criteria.map(({ kind }: { kind: string }) => kind));
    expect([...kinds]).toEqual(["tests", "structure", "types", "mutants", "coverage", "manual"]);
    expect(read(course, $schema)).toBe(read(ROOT, "rubric.schema.json"));
    expect(read(course, ".gitignore")).toContain("node_modules/");
    const [, vendored] = /^file:(.*)/.exec(JSON.parse(read(course, "package.json")).dependencies.shipshape)!;
    expect(existsSync(path.join(course, vendored!))).toBe(true);
  });

  it("is sound, with no hole in its tests", async () => {
    await endsWith(0, shipshapeOf(tools, ["verify", "--audit"]));
  });

  it("grades its reference from elsewhere through --course, with the manual mark pending", async () => {
    const { stdout } = await endsWith(
      0,
      shipshapeOf(
        tools,
        ["grade", path.join(course, "reference/account"), "--course", course, "--format", "json"],
        tools,
      ),
    );
    expect(JSON.parse(stdout)).toMatchObject({ status: "needs-review", score: 18, maxScore: 20 });
  });

  it("is not made twice", async () => {
    expect((await endsWith(2, shipshapeOf(tools, ["init", "."]))).stderr).toMatch(/already a course/);
  });
});

describe("a new course, with its own install", () => {
  beforeAll(async () => {
    // npm checks the lock file, and then has to install only what differs from the packages that are at hand.
    await endsWith(0, npm(["ci", "--dry-run"], course));
    renameSync(path.join(tools, "node_modules"), path.join(course, "node_modules"));
    rmSync(path.join(course, "node_modules/shipshape"), { recursive: true });
    await endsWith(0, npm(["install"], course));
    for (const student of ["student01", "student03"])
      copyFolder(path.join(course, "reference/account"), path.join(course, "hand ins", student));
    writeFiles(course, {
      "hand ins/student02.zip": "not a zip",
      "the roster.csv": "id,name\nstudent01,One\nstudent02,Two\nstudent03,Three\nstudent04,Four\n",
    });
  });
  const grades = () =>
    read(course, "out/grades/grades.csv")
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((row) => row.split(",").slice(0, 4).join(" "));
  const expected = [
    "student01 One needs-review 18",
    "student02 Two needs-review ",
    "student03 Three needs-review 18",
    "student04 Four missing ",
  ];

  it.skipIf(NO_BASH)("runs its GitHub workflows (needs bash)", async () => {
    const jobsOf = (name: string) => readYaml(path.join(course, ".github/workflows", name)).jobs;
    const done = ["npm ci"];
    // The course has been verified above, and the jobs below start the command in the same way.
    const verifying = jobsOf("verify.yml").verify.steps.flatMap(({ run }) => run ?? []);
    expect(verifying).toEqual([...done, "npx --no-install shipshape verify"]);
    const { grade, merge } = jobsOf("grade.yml");
    const inputs = {
      "inputs.assignment": "account",
      "inputs.submissions": "hand ins",
      "inputs.roster": "the roster.csv",
      "inputs.sandbox": "auto",
    };
    for (const shard of ["1", "2"]) {
      await endsWith(
        0,
        runJob(grade, course, {
          done,
          values: { ...inputs, "matrix.shard": shard, "strategy.job-total": "2" },
        }),
      );
      await endsWith(0, runScript(["mkdir -p out/shards", `mv out/shard out/shards/shard-${shard}`], course));
    }
    await endsWith(0, runJob(merge, course, { done }));
    expect(grades()).toEqual(expected);
  });

  it.skipIf(NO_BASH)("runs its GitLab pipeline (needs bash)", async () => {
    const { grade, merge } = readYaml(path.join(course, ".gitlab-ci.yml"));
    const env = {
      ASSIGNMENT: "account",
      SUBMISSIONS: "hand ins",
      ROSTER: "the roster.csv",
      CI_NODE_INDEX: "1",
      CI_NODE_TOTAL: "1",
    };
    // Only the stored stages are kept from GitHub's run, so that the same code need not run again.
    const anew = [
      "mv out github",
      "mkdir -p out/shards/1/state",
      "cp -R github/shards/shard-1/state/stages out/shards/1/state",
    ];
    await endsWith(0, runScript([...anew, ...grade.script, ...merge.script], course, env));
    expect(grades()).toEqual(expected);
  });

  it("releases a kit whose lock file has the course's versions", async () => {
    await endsWith(0, shipshapeOf(course, ["release", "--out", kit]));
    await endsWith(0, npm(["ci", "--dry-run"], kit));
    const [ours, theirs] = [course, kit].map((each) => JSON.parse(read(each, "package-lock.json")).packages);
    const places = Object.keys(theirs).filter((place) => place.startsWith("node_modules/"));
    expect(places).toContain("node_modules/vitest");
    expect(places.filter((place) => theirs[place].version !== ours[place]?.version)).toEqual([
      "node_modules/shipshape",
    ]);
  });
});

it.skipIf(spawnSync("actionlint", ["-version"]).error)(
  "every workflow passes actionlint (needs it on the PATH)",
  async () => {
    const workflows = [".github/workflows", "graders/scaffold/kit/_github/workflows"].flatMap((folder) =>
      readdirSync(path.join(ROOT, folder)).map((name) => path.join(folder, name)),
    );
    await endsWith(0, run("actionlint", workflows));
  },
);

it("this project's own workflow runs the commands of .ci/run, on three systems and three Nodes", () => {
  const { steps, strategy } = readYaml(path.join(ROOT, ".github/workflows/test.yml")).jobs.test;
  const commands = steps.flatMap(({ run }: { run?: string }) => run?.match(/^npm .*/) ?? []);
  expect(commands).toEqual(read(ROOT, ".ci/run").match(/^npm .*?(?=( &)?$)/gm));
  expect(strategy.matrix).toEqual({
    os: ["ubuntu-latest", "macos-latest", "windows-latest"],
    node: [20, 22, 24],
  });
});
