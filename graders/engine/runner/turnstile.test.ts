import { setImmediate as tick } from "node:timers/promises";
import { expect, it } from "vitest";
import { Turnstile } from "./turnstile.js";

it("runs a retry with nothing beside it, and the others together", async () => {
  const turnstile = new Turnstile();
  const log: string[] = [];
  const work = (name: string) => async () => {
    log.push(`${name} begins`);
    await tick();
    log.push(`${name} ends`);
    if (name === "b") throw new Error("A failure must not block the others.");
  };
  await Promise.allSettled([
    turnstile.together(work("a")),
    turnstile.together(work("b")),
    turnstile.alone(work("retry")),
    turnstile.together(work("c")),
  ]);
  expect(log).toEqual([
    "a begins",
    "b begins",
    "a ends",
    "b ends",
    "retry begins",
    "retry ends",
    "c begins",
    "c ends",
  ]);
});
