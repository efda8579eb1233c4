// Which students the queue shows, and who comes next. It is pure.
import type { QueueRow } from "../../model/marking.js";

export interface Filter {
  /** A key of `SHOWS`, or `unmarked:<criterion>`, `deduction:<id>` or `finding:<key>`. */
  show: string;
  /** Only this marker's share. Empty for the whole class. */
  share: string;
  /** Looks through the whole class, whatever the other two say. */
  search: string;
}

export function needsAttention({ reviews, hasConflict, isStale }: QueueRow): boolean {
  return reviews > 0 || hasConflict || isStale;
}

export const SHOWS: Record<string, { label: string; keeps: (row: QueueRow) => boolean }> = {
  all: { label: "All", keeps: () => true },
  unmarked: { label: "Unmarked", keeps: (row) => row.isUnmarked },
  marked: { label: "Marked", keeps: (row) => isMarkable(row) && !row.isUnmarked },
  review: { label: "Needs review", keeps: (row) => row.reviews > 0 },
  conflict: { label: "In conflict", keeps: (row) => row.hasConflict },
  stale: { label: "Code has changed", keeps: (row) => row.isStale },
  unscored: { label: "No score", keeps: (row) => row.score === null },
  commented: { label: "With comments", keeps: (row) => row.comments > 0 },
};

export function isMarkable({ isUnmarked, marks }: QueueRow): boolean {
  return isUnmarked || marks.some(({ score }) => score !== null);
}

function isShown(row: QueueRow, show: string): boolean {
  const [, kind, key = ""] = /^(\w+):(.*)$/s.exec(show) ?? [];
  if (kind === "deduction") return row.deductions.includes(key);
  if (kind === "finding") return row.findings.includes(key);
  if (kind === "unmarked")
    return row.isUnmarked && row.marks.some((mark) => mark.criterion === key && mark.score === null);
  return SHOWS[show]?.keeps(row) ?? true;
}

function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Whether the text has every word of the search, whatever their case and accents. */
export function matcherOf(search: string): (text: string) => boolean {
  const words = folded(search).split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => folded(text).includes(word));
}

export function labelOf({ student, name, alias }: QueueRow, hidesNames: boolean): string {
  return hidesNames ? alias : (name ?? student);
}

const collator = new Intl.Collator("en", { numeric: true });

/** The usual order would give hidden names away. */
export function inOrder(rows: readonly QueueRow[], hidesNames: boolean): readonly QueueRow[] {
  return hidesNames ? rows.toSorted((a, b) => collator.compare(a.alias, b.alias)) : rows;
}

export function keeperOf({ show, share, search }: Filter, hidesNames: boolean): (row: QueueRow) => boolean {
  const matches = matcherOf(search);
  if (search.trim())
    return (row) => matches(hidesNames ? row.alias : [row.student, row.name, row.group].join(" "));
  return (row) => (share === "" || row.marker === share) && isShown(row, show);
}

/** The other rows, from the one after `student` round to the one before. Marking may have taken it out of the filter. */
export function rowsAfter(rows: readonly QueueRow[], student: string | undefined): QueueRow[] {
  const index = rows.findIndex((row) => row.student === student);
  return [...rows.slice(index + 1), ...rows.slice(0, Math.max(index, 0))];
}

/** Counts a group's work once. */
export function progressOf(rows: readonly QueueRow[]): { marked: number; total: number } {
  const handIns = (some: QueueRow[]): number => new Set(some.map(({ alias }) => alias)).size;
  const total = handIns(rows.filter(isMarkable));
  return { marked: total - handIns(rows.filter(({ isUnmarked }) => isUnmarked)), total };
}
