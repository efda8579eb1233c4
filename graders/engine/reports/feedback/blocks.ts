import type { Example, Place } from "../../model/finding.js";
import type { Evidence, LogEntry, Picture, SourceLocation } from "../../model/item.js";
import { placeOf } from "../../model/place.js";
import { shorten } from "../../model/wording.js";
import { compareAsCollections } from "./collections.js";
import { compareAsGrids, type Grids } from "./grids.js";
import { spelledOut, subtleDifference } from "./look-alikes.js";

/** Labels the exact place of a fault, as opposed to a place to start looking. */
export const POINTING_LABEL: string = "At";

const MOST_CHARACTERS = 4000;
const MATCHER_MESSAGE = /(^|: )expected /;
const PLAIN_COMPARISON = /(^|: )expected .* to (be (?![a-z]+ )|(deeply |strictly )?equal ).*$/s;

/** One piece of an explanation. Every format knows how to show each kind. */
export type Block =
  | { kind: "text"; text: string }
  | { kind: "hint"; text: string }
  /** A minor place is only a further suspect, so its lines need not be shown at once. */
  | { kind: "source"; label: string; location: SourceLocation; isMinor?: boolean }
  | { kind: "call"; label: string; code: string }
  | { kind: "values"; values: { label: string; text: string }[] }
  | { kind: "grids"; grids: Grids }
  | { kind: "pictures"; pictures: Picture[] }
  | { kind: "logs"; logs: LogEntry[]; dropped: number };

export function textBlocks(...texts: (string | undefined)[]): Block[] {
  return [...new Set(texts)].flatMap((text) =>
    text ? [{ kind: "text", text: shorten(text, MOST_CHARACTERS) }] : [],
  );
}

export function hintBlocks(text: string | undefined): Block[] {
  return text ? [{ kind: "hint", text }] : [];
}

export function sourceBlocks(location: SourceLocation | undefined, label: string = POINTING_LABEL): Block[] {
  return location ? [{ kind: "source", label, location }] : [];
}

/** A finding's places come from evidence that can mislead, so none is named as certain. */
export function placeBlocks(places: readonly Place[]): Block[] {
  return places.map(({ member, ...location }, rank) => {
    const label = `${rank === 0 ? "Likely" : "Or possibly"} ${member ? `in ${member}, ` : ""}at`;
    return { kind: "source", label, location, isMinor: rank > 0 };
  });
}

export function withPlace(text: string, location: SourceLocation | undefined): string {
  return location && !text.includes(placeOf(location)) ? `${text} (${placeOf(location)})` : text;
}

export function droppedLogText(characters: number): string {
  return `${characters.toLocaleString("en")} more ${characters === 1 ? "character was" : "characters were"} dropped.`;
}

function comparisonBlocks({ expected, actual }: Evidence): Block[] {
  const items = expected !== undefined && actual !== undefined && compareAsCollections(expected, actual);
  if (items) return [{ kind: "values", values: items.rows }, ...textBlocks(items.note)];
  const grids = expected !== undefined && actual !== undefined && compareAsGrids(expected, actual);
  if (grids) return [{ kind: "grids", grids }];
  const [wanted = "", found = ""] = [expected, actual].map((text) => text && shorten(text, MOST_CHARACTERS));
  const shown = (text: string, other: string): string =>
    shorten(spelledOut(text, other).join(""), MOST_CHARACTERS);
  const values = [
    ...(expected === undefined ? [] : [{ label: "Expected", text: shown(wanted, found) }]),
    ...(actual === undefined ? [] : [{ label: "Actual", text: shown(found, wanted) }]),
  ];
  return values.length === 0
    ? []
    : [{ kind: "values", values }, ...textBlocks(subtleDifference(wanted, found))];
}

export function exampleBlocks(example: Example | undefined): Block[] {
  if (!example) return [];
  const label = example.hidden
    ? "An example from a hidden test, for staff"
    : "An example to paste into a test";
  return [{ kind: "call", label, code: example.calls.join("\n") }, ...comparisonBlocks(example)];
}

/** The message, without the matcher's "expected 1 to be 2" where the two values are shown anyway. */
function wordsOf({ message, expected, actual }: Evidence): string | undefined {
  if (message === undefined) return undefined;
  const short = shorten(message, MOST_CHARACTERS);
  if (expected !== undefined && actual !== undefined) return short.replace(PLAIN_COMPARISON, "");
  // Some matchers, such as `toContain` on an array, quote the values only in their message.
  return MATCHER_MESSAGE.test(short) ? spelledOut(short, "").join("") : message;
}

/** Explains why something failed, in reading order. */
export function explanation(
  failure: { reason?: string; location?: SourceLocation; evidence?: Evidence },
  locationLabel?: string,
): Block[] {
  const { reason, location, evidence = {} } = failure;
  const { call, thrownAt, pictures = [], logs = [], droppedCharacters: dropped = 0 } = evidence;
  const isThrownThere = location && thrownAt && placeOf(location) === placeOf(thrownAt);
  const message = wordsOf(evidence);
  const blocks = textBlocks(reason, message && reason?.includes(message) ? undefined : message);
  if (call) blocks.push({ kind: "call", label: "The test", code: shorten(call, MOST_CHARACTERS) });
  blocks.push(...comparisonBlocks(evidence));
  if (pictures.length > 0) blocks.push({ kind: "pictures", pictures });
  blocks.push(...sourceBlocks(thrownAt, "Thrown at"));
  if (!isThrownThere) blocks.push(...sourceBlocks(location, locationLabel));
  if (logs.length > 0 || dropped > 0) blocks.push({ kind: "logs", logs, dropped });
  return blocks;
}

/** The first place in the student's files that the blocks point to. */
export function locationIn(blocks: readonly Block[]): SourceLocation | undefined {
  return blocks.find((block) => block.kind === "source")?.location;
}
