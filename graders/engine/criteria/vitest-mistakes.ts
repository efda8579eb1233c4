// Names the wrong uses of Vitest that fail whatever code is tested, so that they are not taken for a wrong expectation.
// A test that ran on the reference could throw anything that it found there, so only fixed words are passed on.
import { isTestPath } from "../model/files.js";
import type { Outcome } from "../model/outcome.js";

const EXPORTS =
  "describe|suite|it|test|expect|assert|vi|expectTypeOf|assertType|(?:before|after|around)(?:All|Each)|onTest(?:Failed|Finished)";

/** In the message and the advice, `$1` stands for the pattern's group, which matches fixed words only. */
const MISTAKES: readonly [pattern: RegExp, message: string, advice: string][] = [
  [
    new RegExp(`^ReferenceError: (${EXPORTS}) is not defined`),
    'The name "$1" is used, but not imported.',
    'Write import { $1 } from "vitest"; at the top of the file, with each other name of Vitest\'s that it uses.',
  ],
  [/^ReferenceError: jest is not defined/, "jest belongs to Jest.", 'Import vi from "vitest", and use that.'],
  [/^ReferenceError: fail is not defined/, "fail belongs to Jest.", "Write expect.fail(…)."],
  [
    /^ReferenceError: /,
    "The test uses a name that is not declared at that point.",
    'Import or declare it first. "npm run check" shows which name it is.',
  ],
  [
    /\bvi\.(mock|doMock|unmock|doUnmock|hoisted|importMock) is not a function/,
    "Refused: vi.$1 cannot be used here, because your tests must run the real code.",
    "Pass in a vi.fn(), or use vi.spyOn on an object or on a module from import * as.",
  ],
  [/\bvi\.importActual is not a function/, "Refused: vi.importActual cannot be used here.", "Use import."],
  [
    /\bvi\.stubEnv is not a function/,
    "Refused: vi.stubEnv cannot be used here.",
    "Pass the value in as an argument.",
  ],
  [
    /done\(\) callback is deprecated/,
    "Vitest has no done() callback.",
    "Make the test async, and use await.",
  ],
  [
    /Calling the (test|suite) function inside/,
    "A $1 is declared inside a test.",
    "Move it out. To group tests, put them in a describe.",
  ],
  [
    /Signature "test\(name, fn/,
    "The options come after the test's function.",
    "Write it(name, options, function).",
  ],
  [/expect\.poll\(.* was not awaited/, "expect.poll is not awaited.", "Put await before it."],
  [/^Error: Invalid Chai property/, "Vitest has no matcher of this name.", "Check its spelling."],
  [
    /^Fixture(?:Parse|Access|Dependency)Error/,
    "Vitest cannot tell which fixtures a function needs, or cannot give it one of them.",
    "Name the fixtures in braces, as in ({ account }) => …, and give a plain beforeAll or afterAll no parameter.",
  ],
  [
    /callback was not called in the `(around(?:Each|All))` hook/,
    "The $1 hook does not call the function that it is given.",
    "Write $1(async (run) => { await run(); }).",
  ],
  [
    /^Error: Timed out in \d+ms/,
    "It waits longer than its own time-out.",
    "Raise the time-out, or use fake timers.",
  ],
];

export function withMistakeNamed(outcome: Outcome | undefined): Outcome | undefined {
  const failure = outcome?.failure;
  if (!failure || failure.violation) return outcome;
  const [location] = failure.frames;
  if (location && !isTestPath(location.file)) return outcome;
  for (const [pattern, message, advice] of MISTAKES) {
    const match = pattern.exec(failure.message);
    if (!match) continue;
    const filled = (text: string): string => text.replaceAll("$1", match[1] ?? "");
    const violation = {
      kind: "refused",
      message: filled(message),
      advice: filled(advice),
      location,
    } as const;
    return { ...outcome, failure: { ...failure, violation } };
  }
  return outcome;
}
