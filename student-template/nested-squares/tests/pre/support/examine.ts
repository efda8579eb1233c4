import { expect, type TestContext } from "vitest";
import { paint } from "../../../src/squares.js";
import type { FaultFinder } from "./faults.js";
import { RecordingPen } from "./pen.js";
import { expectedLines, pictureOf } from "./pictures.js";
import { survey, type Plan } from "./survey.js";

/** Calls your paint for the plan's area. At the first fault the test fails, with both pictures attached. */
export async function examine(
  { annotate }: TestContext,
  plan: Plan,
  ...finders: FaultFinder[]
): Promise<void> {
  const { width, height } = plan;
  const drawing = survey(
    plan,
    RecordingPen.record((pen) => paint(pen, width, height)),
  );
  const fault = finders.map((find) => find(drawing)).find(Boolean);
  if (fault === undefined) return;

  const pictures = { "Your drawing": drawing.lines, "Expected drawing": expectedLines(drawing) };
  for (const [title, lines] of Object.entries(pictures)) {
    await annotate(title, {
      body: pictureOf(lines, plan),
      bodyEncoding: "utf-8",
      contentType: "image/svg+xml",
    });
  }
  expect.fail(`paint(pen, ${width}, ${height}): ${fault}.`);
}
