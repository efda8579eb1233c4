// Compares two lists, sets or maps by their items, where comparing their text would point at a column of a printout.
import { groupBy } from "../../model/group-by.js";
import { shorten } from "../../model/wording.js";
import { spelledOut, subtleDifference } from "./look-alikes.js";
import { readCollection, readEntry, type Collection } from "./printed-collection.js";

export interface Row {
  label: "Expected" | "Actual" | "Missing" | "Extra" | "Changed" | "Order";
  text: string;
}

interface Change {
  /** Such as `[2]`, `[2][0]` or a map's key. */
  at: string;
  expected: string;
  actual: string;
}

interface Differences {
  missing?: string[];
  extra?: string[];
  changed?: Change[];
  /** The first change between two lists that have the same items. */
  reordered?: Change;
}

const LINE_LENGTH = 60;
const MOST_LINES = 8;
const LONGEST_ITEM = 200;
const DEEPEST = 4;
const BRACKETS = { list: ["[", "]"], set: ["Set {", "}"], map: ["Map {", "}"] } as const;

/** The items that `others` has no partner for. An item that is there twice needs two. */
function without(items: readonly string[], others: readonly string[]): string[] {
  const partners = groupBy(others, (item) => item);
  return items.filter((item) => partners.get(item)?.pop() === undefined);
}

function unmatched(
  expected: readonly string[],
  actual: readonly string[],
): Record<"missing" | "extra", string[]> {
  return { missing: without(expected, actual), extra: without(actual, expected) };
}

/** Goes into the rows of a list of lists, so that it names one cell. */
function changesByIndex(
  expected: readonly string[],
  actual: readonly string[],
  path: number[] = [],
): Change[] {
  return expected.flatMap((wanted, index) => {
    const [found = "", indexes] = [actual[index], [...path, index]];
    if (wanted === found) return [];
    const [row, other] = indexes.length < DEEPEST ? [wanted, found].map(readCollection) : [];
    return row?.kind === "list" && other?.kind === "list" && row.items.length === other.items.length
      ? changesByIndex(row.items, other.items, indexes)
      : [{ at: `[${indexes.join("][")}]`, expected: wanted, actual: found }];
  });
}

function listDifferences(expected: readonly string[], actual: readonly string[]): Differences {
  const { missing, extra } = unmatched(expected, actual);
  if (expected.length !== actual.length) return { missing, extra };
  const changed = changesByIndex(expected, actual);
  if (missing.length === 0) return { reordered: changed[0] };
  // One missing item shifts all that follow it, which would read as many changes.
  const moved = expected.filter((item, index) => item !== actual[index]).length;
  const isShifted =
    moved > missing.length && without(expected, missing).join() === without(actual, extra).join();
  return isShifted ? { missing, extra } : { changed };
}

function mapDifferences(expected: readonly string[], actual: readonly string[]): Differences {
  const { missing, extra } = unmatched(expected, actual);
  const found = new Map(extra.map(readEntry));
  const changed = missing.map(readEntry).flatMap(([at, wanted]): Change[] => {
    const value = found.get(at);
    return value === undefined ? [] : [{ at, expected: wanted, actual: value }];
  });
  const isUnchanged = (item: string): boolean => !changed.some(({ at }) => at === readEntry(item)[0]);
  return { missing: missing.filter(isUnchanged), extra: extra.filter(isUnchanged), changed };
}

function differences({ kind, items: expected }: Collection, { items: actual }: Collection): Differences {
  if (kind === "list") return listDifferences(expected, actual);
  return kind === "map" ? mapDifferences(expected, actual) : unmatched(expected, actual);
}

/** The items, as many to a line as fit `length`, and a count of those for which there is no line left. */
function packed(items: readonly string[], length: number = LINE_LENGTH): string {
  const lines: string[][] = [];
  for (const item of items) {
    const line = lines.at(-1);
    if (line && [...line, item].join(", ").length <= length) line.push(item);
    else lines.push([item]);
  }
  const left = lines.slice(MOST_LINES).flat().length;
  const shown = lines.slice(0, MOST_LINES).map((line) => line.join(", "));
  return [...shown, ...(left > 0 ? [`… and ${left} more`] : [])].join(",\n");
}

function shownItem(item: string, other: string = ""): string {
  return shorten(spelledOut(item, other).join(""), LONGEST_ITEM);
}

function changeText({ at, expected, actual }: Change): string {
  return `${shownItem(at)} should be ${shownItem(expected, actual)}, but is ${shownItem(actual, expected)}`;
}

/**
 * Both values, then what is missing, extra and changed. Undefined unless both are of one kind and their printed
 * items differ, which they do not where the difference lies in private fields.
 */
export function compareAsCollections(
  expectedText: string,
  actualText: string,
): { rows: Row[]; note?: string } | undefined {
  const [expected, actual] = [expectedText, actualText].map(readCollection);
  if (!expected || !actual || expected.kind !== actual.kind) return undefined;
  const { missing = [], extra = [], changed = [], reordered } = differences(expected, actual);
  const listed = (items: readonly string[], others: readonly string[]): string =>
    packed(items.map((item, index) => shownItem(item, others[index])));
  const found: Row[] = [
    { label: "Missing", text: listed(missing, extra) },
    { label: "Extra", text: listed(extra, missing) },
    { label: "Changed", text: packed(changed.map(changeText), 0) },
    { label: "Order", text: reordered ? `The items are the same. ${changeText(reordered)}` : "" },
  ];
  if (found.every(({ text }) => text === "")) return undefined;
  const [open, close] = BRACKETS[expected.kind];
  const whole = ({ items }: Collection): string =>
    open + listed(items, items).replaceAll("\n", "\n ") + close;
  const first = changed[0] ?? { expected: missing[0] ?? "", actual: extra[0] ?? "" };
  const rows: Row[] = [
    { label: "Expected", text: whole(expected) },
    { label: "Actual", text: whole(actual) },
    ...found.filter(({ text }) => text !== ""),
  ];
  return { rows, note: subtleDifference(first.expected, first.actual) };
}
