// Records, once for each course, what the staff tests do on the reference. Examples are made from that.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Vocabulary } from "../../criteria/findings/example-code.js";
import { required } from "../../criteria/kinds.js";
import { sourceOf } from "../../model/files.js";
import { groupBy } from "../../model/group-by.js";
import type { Inspection } from "../../model/inspection.js";
import { classify, isDeclarationFile, isJson } from "../../model/languages.js";
import type { ManifestTest, Material } from "../../model/material.js";
import { nameOf } from "../../model/rubric.js";
import type { Recording } from "../../model/trace.js";
import type { Runner } from "../../runner/runner.js";
import type { StaffTests } from "../stages/3-staff-tests.js";

/** Its traces are compressed, since they run to megabytes and every `grade` reads the course's cache. */
export interface RecordedTests extends Omit<Recording, "enums"> {
  vocabulary: Vocabulary;
}

/** A test that takes the reference more steps than this could not be replayed within the search's budget. */
const MOST_STEPS = 1_000_000;

function compressed(traces: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(traces).map(([name, trace]) => [name, deflateRawSync(trace).toString("base64")]),
  );
}

/** Undefined if the test was not recorded. */
export function recordedTrace({ traces }: RecordedTests, test: ManifestTest): string | undefined {
  const trace: unknown = traces[test.file]?.[nameOf(test)];
  return typeof trace === "string" ? inflateRawSync(Buffer.from(trace, "base64")).toString() : undefined;
}

function enumParameters({ functions }: Inspection, enums: Recording["enums"]): Vocabulary["enumParameters"] {
  const membersOf = (type: string): Record<string, string | number> => {
    const members = Object.entries((Object.hasOwn(enums, type) && enums[type]) || {});
    return Object.fromEntries(members.map(([name, value]) => [`${type}.${name}`, value]));
  };
  const taking = functions.filter(({ parameterTypes }) =>
    parameterTypes?.some((type) => Object.hasOwn(enums, type)),
  );
  return Object.fromEntries(
    taking.map(({ symbol, parameterTypes = [] }) => [symbol, parameterTypes.map(membersOf)]),
  );
}

/** Undefined if the runner makes no examples, or the recording fails. Grading does not depend on it. */
export async function recordTests(
  { assignment, reference, template }: Material,
  { tests, testFiles }: StaffTests,
  inspection: Inspection,
  { examples }: Pick<Runner, "examples">,
): Promise<RecordedTests | undefined> {
  const source = sourceOf(reference);
  // What such a test does on changed source would not hold for the code as the student has it.
  const changing = required(assignment, "initialValues");
  const replayable = tests.filter(({ criterion, steps }) => !changing.has(criterion) && steps <= MOST_STEPS);
  const byFile = [...groupBy(replayable, ({ file }) => file)].map(
    ([file, some]) => [file, some.map(nameOf)] as const,
  );
  const publicNames = inspection.members.flatMap(({ symbol }) => symbol.split(".")[1] ?? []);
  const entries = Object.keys(source).filter(
    (file) => file in template && classify(file) && !isDeclarationFile(file) && !isJson(file),
  );
  const recording = await examples
    ?.record({ reference: source, testFiles, tests: Object.fromEntries(byFile), entries, publicNames })
    .catch(() => undefined);
  if (!recording) return undefined;
  const { exports, enums } = recording;
  const traces = Object.fromEntries(
    Object.entries(recording.traces).map(([file, some]) => [file, compressed(some)]),
  );
  const vocabulary = {
    exports: Object.keys(exports),
    publicNames,
    enumParameters: enumParameters(inspection, enums),
  };
  return { traces, exports, vocabulary };
}
