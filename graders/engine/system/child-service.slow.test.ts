import processes, { type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { syncBuiltinESMExports } from "node:module";
import { setImmediate } from "node:timers/promises";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import type { AnalystApi } from "../analysis/analyst-process.js";
import { ChildService, startAhead } from "./child-service.js";
import { takeIdle } from "./idle-children.js";

/** Its heap sets it apart from the analysts that other tests have left. */
const KIND = { entry: "analysis/analyst-process.js", heapMegabytes: 301 };
const NO_EDITS = { files: { "a.ts": "" }, edits: [] };
const newService = () => new ChildService<AnalystApi>(KIND);
let started: () => ChildProcess[];

beforeEach(() => {
  const fork = vi.spyOn(processes, "fork");
  syncBuiltinESMExports();
  started = () => fork.mock.results.map(({ value }) => value);
});

afterEach(async () => {
  await takeIdle(KIND)?.close();
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

async function useOnce() {
  const service = newService();
  expect(await service.call("applyEdits", NO_EDITS)).toEqual(NO_EDITS.files);
  await service.release();
}

it("lets one child serve one service after another, and replaces it if it dies while it waits", async () => {
  startAhead(KIND);
  await useOnce();
  await useOnce();
  expect(started()).toHaveLength(1);

  started()[0].kill("SIGKILL");
  await once(started()[0], "exit");
  await setImmediate();
  await useOnce();
  expect(started()).toHaveLength(2);
});

it("ends a child that is still at work", async () => {
  const service = newService();
  const death = expect(service.call("applyEdits", NO_EDITS)).rejects.toMatchObject({ wasClosed: true });
  await service.release();
  await death;
  expect(takeIdle(KIND)).toBeUndefined();
});

it("ends a child that is not fit for another course, such as an analyst that has begun to lint", async () => {
  const service = newService();
  await expect(service.call("lint", {})).rejects.toThrow();
  await service.release();
  expect([takeIdle(KIND), started()[0].exitCode]).toEqual([undefined, 0]);
});
