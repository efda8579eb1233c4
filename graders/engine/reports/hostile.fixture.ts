import fc from "fast-check";
import { ClassTally, type Overview } from "../model/overview.js";
import type { Result } from "../model/result.js";
import { MIXED, UNSCORED, withOneBug } from "./results.fixture.js";

export const HOSTILE_PIECES = [
  ...[
    "<script>document.title='owned'</script>",
    "<img src=x onerror=\"document.title='owned'\">",
    "</pre></style></title>",
  ],
  ...["<!--", "]]>", "&amp;", "&#0;", '"', "'", "javascript:alert(1)", "Set<Item>"],
  ...[
    "```",
    "\n```\n# h\n",
    "`",
    "~~~",
    "|",
    "\\",
    "**b**",
    "_i_",
    "# h",
    "- l",
    "1. n",
    "---",
    "===",
    "> q",
    "    ",
    "[a](b)",
    "![a](b)",
  ],
  ...["https://example.org", "www.example.org", "$x$", "=1+1"],
  ...["::error::x", "::stop-commands::x", "##[error]x", "#", ":", "[", "%0A", "%", ","],
  ...[
    "\x1b[2J",
    "\x1b]8;;x\x07",
    "\x9b",
    "\0",
    "\b",
    "\u202e",
    "\u2028",
    "\x85",
    "\ufeff",
    "\uffff",
    "\ud800",
  ],
  ...["\n", "\n\n", "\r", "\t", " ", "\u00a0", "x".repeat(70), "語😀"],
];

export const hostileText = fc
  .array(fc.constantFrom(...HOSTILE_PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(""));

/** Fields that only ever hold our own words, or ids that the rubric's schema restricts. */
const OURS = /^(view|mode|status|kind|stream|mediaType|base64|id|cause|assignment|sandbox)$/;

/** Results in which every text that a user can write is `text`. */
export function poisoned(text: string): Result[] {
  const results = [{ ...MIXED, name: "name", group: "group" }, UNSCORED[0], UNSCORED[2], withOneBug()];
  const ids = new Set(
    results.flatMap(({ findings }) =>
      findings.flatMap(({ items, criteria, causes = [] }) => [...items, ...criteria, ...causes]),
    ),
  );
  const poison = (key: string, value: unknown): unknown => {
    if (typeof value !== "string" || OURS.test(key) || ids.has(value)) return value;
    return key === "actual" ? `${text}!` : text;
  };
  return results.map((result) => JSON.parse(JSON.stringify(result), poison));
}

export function poisonedOverview(text: string): Overview {
  const tally = new ClassTally();
  const [result, ...others] = poisoned(text);
  for (const each of [result, { ...result, group: undefined }, ...others]) tally.add(each);
  const range = { file: text, firstLine: 1, lastLine: 9 };
  return {
    title: text,
    maxScore: 40,
    tally,
    similarPairs: [
      { left: text, right: text, similarity: 1, alike: [text], passages: [{ left: range, right: range }] },
    ],
    sources: new Map([[text, { [text]: text }]]),
    strays: [{ path: text, reason: text }],
    warnings: [text],
  };
}
