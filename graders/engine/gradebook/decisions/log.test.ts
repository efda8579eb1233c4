import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { scratch } from "../../../tests/support/shipshape.js";
import { OutFolder } from "../out-folder.js";
import { DecisionLog, type Action } from "./log.js";

const action = (id: string): Action => ({
  action: id,
  by: "marker1",
  at: "2026-10-06T10:00:00.000Z",
  decisions: [{ kind: "points", student: "student01", submission: "first", value: 1, reason: "Één" }],
});

async function logWith(...ids: string[]) {
  const out = new OutFolder(scratch());
  const log = new DecisionLog(out);
  const add = (...more: string[]) => log.locked((append) => append(more.map(action)));
  await add(...ids);
  const read = async () => (await new DecisionLog(out).read()).decisions.map(({ id }) => id);
  return { add, read, file: out.pathOf("decisions.jsonl") };
}

describe("the log of decisions", () => {
  it("leaves out a line that a kill cut short, and goes on after it", async () => {
    const { add, read, file } = await logWith("a", "b");
    writeFileSync(file, readFileSync(file).subarray(0, -7));
    expect(await read()).toEqual(["a"]);
    await add("c");
    expect(await read()).toEqual(["a", "c"]);
  });

  it.each([
    ["no last line end", (text) => text.trimEnd()],
    ["Windows line ends and a byte-order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["its lines twice", (text) => `${text}\n${text}`],
  ])("is the same with %s", async (_, save) => {
    const { add, read, file } = await logWith("a", "b");
    writeFileSync(file, save(readFileSync(file, "utf8")));
    await add("c");
    expect(await read()).toEqual(["a", "b", "c"]);
  });

  it.each([
    ["<<<<<<< HEAD", /line 2: this is not a decision/],
    ['{"schemaVersion":2}', /A newer Shipshape wrote line 2/],
  ])("refuses the line %s", async (line, why) => {
    const { read, file } = await logWith("a");
    appendFileSync(file, `${line}\n`);
    await expect(read()).rejects.toThrow(why);
  });
});
