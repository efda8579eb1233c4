import { setImmediate as tick } from "node:timers/promises";
import { expect, it } from "vitest";
import { FakeRunner } from "../runner/fake-runner.fixture.js";
import { courseOf } from "./pipeline.fixture.js";
import { StageCache } from "./stage-cache.js";
import { defaultJobs, WorkerPool } from "./worker-pool.js";

const GIGABYTE = 2 ** 30;

it.each([
  [8, 32, 384, 8],
  [8, 2, 384, 2],
  [64, 8, 2000, 3],
  [4, 0.5, 384, 1],
])("on %d cores with %d GB, and %d MB for tests, runs %d jobs", (cores, gigabytes, memoryMegabytes, jobs) => {
  expect(defaultJobs({ memoryMegabytes }, cores, gigabytes * GIGABYTE)).toBe(jobs);
});

it("retries what the clock decided after all other work, which does not wait for it", async () => {
  const pool = new WorkerPool(courseOf().material, { jobs: 2 }, () => new FakeRunner({}));
  const log: string[] = [];
  const stage = {
    name: "stage",
    async run(name, services) {
      log.push(name);
      await tick();
      if (name === "slow") services.markUsedClock();
      if (name === "broken") throw new Error("A failure must not block the others.");
      log.push(`${name} ends`);
    },
  };
  const use = (name) => pool.useWithRetry(new StageCache(), (stages) => stages.run(stage, name));
  await Promise.allSettled(["slow", "a", "broken", "b", "c"].map(use));
  expect(log.filter((entry) => entry === "slow")).toHaveLength(2);
  expect(log.slice(-3)).toEqual(["c ends", "slow", "slow ends"]);
});
