import { expect, it } from "vitest";
import { InputError } from "../model/errors.js";
import { FallbackRunner } from "./fallback-runner.js";

const reportOf = (kind: string) => ({
  files: [{ outcomes: { a: { status: "failed", failure: { violation: { kind } } } } }],
  log: { refusals: [] },
});
const SECOND = reportOf("second");

function runWith(first: object, identity = () => ({})) {
  return new FallbackRunner({ run: async () => first }, { run: async () => SECOND, identity }).run({});
}

it("runs a request again only where a guard refused something", async () => {
  const broken = reportOf("syntax-error");
  expect(await runWith(broken)).toBe(broken);
  expect(await runWith(reportOf("refused"))).toBe(SECOND);
  expect(await runWith({ files: [], log: { refusals: [{}] } })).toBe(SECOND);
});

it("keeps the refusal where the project runner has no sandbox", async () => {
  const refused = reportOf("refused");
  const noSandbox = () => {
    throw new InputError("no bubblewrap");
  };
  expect(await runWith(refused, noSandbox)).toBe(refused);
});
