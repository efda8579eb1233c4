// Writes the job for one start of the framework.
import { isTypeScript } from "../../model/languages.js";
import type { Plan } from "./attempt.js";
import { loadsTypeScript, twinOf } from "./built-files.js";
import { hookFilesIn, membersMentioned, trustedIn } from "./layout.js";
import type { Progress } from "./progress.js";
import type { Allowance, JobFile } from "./protocol.js";
import type { Prepared, SessionFiles } from "./session-files.js";
import { dependencyNames, usesOwnVitest } from "./settings.js";

/** Enough for probes to find the loop of a test that is known not to end. */
const TO_FIND_LOOP: Allowance = { seconds: 0.2, shortSeconds: 0.2 };

/** Tests that have an outcome run again after a restart, since later ones may build on what they did. */
function jobFileFor({ input, isMutant, byStudent }: SessionFiles, progress: Progress, path: string): JobFile {
  const { budget, request, memory } = input;
  const { run, outcomes, fatal, toLocate } = progress;
  const { file, tests, cost, skip = [], stopAt = [] } = run;
  const code = isMutant ? "mutant" : request.onReference && !byStudent ? "reference" : "student";
  const measured = Object.entries(tests ?? {}).filter(([, { milliseconds }]) => milliseconds !== undefined);
  // Another solution may do as it loads, or in a hook, what the reference does in a test.
  const milliseconds = Math.max(
    cost?.milliseconds ?? 0,
    memory.slowest.get(file) ?? 0,
    ...measured.map(([, each]) => each.milliseconds ?? 0),
  );
  const allowances = new Map(measured.map(([key, each]) => [key, budget.allowanceFor(each, code)]));
  if (toLocate !== undefined) allowances.set(toLocate, TO_FIND_LOOP);
  const runaways = [...outcomes]
    .filter(([key, { runaway }]) => runaway && key !== toLocate)
    .map(([key]) => key);
  return {
    path,
    only: tests && Object.keys(tests),
    skip: [...skip, ...runaways, ...fatal],
    stopAt,
    allowance: budget.allowanceFor({ milliseconds }, code),
    allowances: Object.fromEntries(allowances),
  };
}

export function planFor(
  files: SessionFiles,
  runs: readonly Progress[],
  { contents, build: { made }, hasLoopProbes }: Prepared,
): Plan {
  const { conditions, request } = files.input;
  const { settings } = conditions;
  const runsTwins = made.size > 0 && !loadsTypeScript(settings);
  const toLoad = (file: string): string => (runsTwins && isTypeScript(file) && twinOf(file, made)) || file;
  const written = new Map([...contents].filter(([file]) => !made.has(file)));
  const testFiles = runs.map(({ run }) => run.file);
  const trusted = trustedIn(written, settings, testFiles);
  return {
    files: runs.map((progress) => jobFileFor(files, progress, toLoad(progress.run.file))),
    laterFiles: [],
    hookFiles: hookFilesIn(written, settings).map(toLoad),
    trusted: [...new Set([...trusted, ...trusted.map(toLoad)])],
    unlocked: membersMentioned(trusted.map((file) => String(contents.get(file)))),
    hasChaiPlugins: dependencyNames(settings).some((name) => /chai-|-chai/.test(name)),
    args: settings.project.args,
    usesOwnVitest: usesOwnVitest(settings),
    randomSeed: request.randomSeed ?? 0,
    byStudent: files.byStudent,
    hidesSource: files.byStudent && files.secrecy.isSecret,
    outputCharacters: settings.limits.outputCharacters,
    memoryMegabytes: settings.limits.memoryMegabytes,
    hasLoopProbes,
    hasLineProbes: request.coverage === true,
    mostWork: runs[0]?.run.mostWork,
  };
}
