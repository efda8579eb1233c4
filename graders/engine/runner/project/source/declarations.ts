// Ties the tests of a run to the calls that declare them.
import type { CollectedTest } from "../../../model/outcome.js";
import { TestKeys } from "../protocol.js";
import { withInsertions, type Declaration } from "./outline.js";

const LABEL = /^<(\d+)> /;

/** Puts the number of its declaration before each name, so that a student's test can be named as it is written. */
export function withLabels(text: string, declarations: readonly Declaration[]): string {
  const insertions = declarations.flatMap(({ nameStart, nameEnd }, index) => [
    { at: nameStart, text: `"<${index}> "+(` },
    { at: nameEnd, text: ")" },
  ]);
  return withInsertions(text, insertions);
}

export function labelledBy(
  name: string | undefined,
  declarations: readonly Declaration[],
): Declaration | undefined {
  return declarations[Number(LABEL.exec(name ?? "")?.[1] ?? -1)];
}

/** The name that a run works out could carry anything that the test has learnt about the reference, so none of it is kept. */
export function asWritten(
  { key, path, mode }: CollectedTest,
  file: string,
  declarations: readonly Declaration[],
): CollectedTest {
  const found = path.map((name) => labelledBy(name, declarations));
  const line = found.at(-1)?.line;
  return {
    key,
    mode,
    path: found.map((each) => each?.name ?? "(no name)"),
    location: line ? { file, line } : undefined,
  };
}

function lineageOf(declaration: Declaration, declarations: readonly Declaration[]): Declaration[] {
  const parent = declarations[declaration.parent ?? -1];
  return [...(parent ? lineageOf(parent, declarations) : []), declaration];
}

/** The tests of a file that never runs, each with its declaration. */
export function listedFrom(
  declarations: readonly Declaration[],
  byStudent: boolean,
): Map<CollectedTest, Declaration> {
  const keys = new TestKeys();
  const tests = declarations.filter(({ isSuite }) => !isSuite);
  return new Map(
    tests.map((test, index) => {
      const lineage = lineageOf(test, declarations);
      const names = lineage.map((each) => (byStudent ? `<${declarations.indexOf(each)}> ` : each.name));
      const mode = lineage.findLast((each) => each.mode !== "run")?.mode ?? "run";
      return [{ ...(byStudent ? { key: String(index), path: names } : keys.next(names)), mode }, test];
    }),
  );
}

/** The tests whose declaration holds the line. All of them, if none does. */
export function testsAt(
  line: number,
  tests: readonly CollectedTest[],
  declarations: readonly Declaration[],
): readonly CollectedTest[] {
  const holder = declarations.find((each) => !each.isSuite && each.line <= line && line <= each.lastLine);
  if (!holder) return tests;
  const lineage = lineageOf(holder, declarations);
  const labelled = tests.filter(({ path }) => labelledBy(path.at(-1), declarations) === holder);
  if (labelled.length > 0) return labelled;
  const listed = listedFrom(declarations, false);
  const keyOf = (declaration: Declaration): string | undefined =>
    [...listed].find(([, each]) => each === declaration)?.[0].key;
  const literalKeys = new Set([...listed].filter(([, each]) => each.isLiteral).map(([{ key }]) => key));
  const found = lineage.every(({ isLiteral }) => isLiteral)
    ? tests.filter(({ key }) => key === keyOf(holder))
    : tests.filter(
        ({ key, path }) =>
          !literalKeys.has(key) &&
          path.length === lineage.length &&
          lineage.every(({ isLiteral, name }, depth) => !isLiteral || name === path[depth]),
      );
  return found.length > 0 ? found : tests;
}
