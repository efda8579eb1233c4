import { placeOf } from "../../model/place.js";
import type { View } from "../../model/student-view.js";
import { listOf } from "../../model/wording.js";
import { type Block } from "../feedback/blocks.js";
import { feedbackOf, SAME_HINT, type Feedback } from "../feedback/feedback.js";
import { entryTitle, type Entry } from "../feedback/entries.js";
import { findingHeading, foldedLead, moreLead, type Finding } from "../feedback/findings.js";
import type { Section } from "../feedback/sections.js";
import { headlineText } from "../feedback/summary.js";
import { blockLines } from "./blocks.js";
import { joinLines, Layout, paragraphs, PLAIN, TONE_MARKS, type TerminalStyle } from "./layout.js";
import { criteriaLines, foldedCriteria, totalLines } from "./tables.js";

/** Students stop reading a long report, so these limit its length. The HTML page has everything. */
const MOST_IN_FULL = 8;
const MOST_ENTRIES = 40;
const FEWEST_IN_A_LIST = 3;
const MOST_LINES_IN_A_LIST = 30;
const MOST_ALIKE = 3;
const MOST_CRITERIA_NAMED = 4;
/** A report of more lines than this scrolls its headline off the screen. */
const SCREEN_LINES = 30;

const EVIDENCE: Block["kind"][] = ["call", "values", "grids", "pictures", "logs"];

/** Which entries are shown in full, and how many of each list are shown at all. */
interface Selection {
  inBrief: Set<Entry>;
  perList: number;
}

/** Takes the first of each list before the second of any, as failures in one list tend to be alike. */
function select(lists: readonly Entry[][]): Selection {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  const shownWith = (most: number): number =>
    lists.reduce((sum, { length }) => sum + Math.min(length, most), 0);
  let perList = Math.min(longest, MOST_ENTRIES);
  while (perList > FEWEST_IN_A_LIST && shownWith(perList) > MOST_ENTRIES) perList--;
  const inTurn = Array.from({ length: perList }, (_, turn) =>
    lists.flatMap((list) => list[turn] ?? []),
  ).flat();
  const long = inTurn.filter(({ blocks }) => blocks.some(({ kind }) => EVIDENCE.includes(kind)));
  return { inBrief: new Set(long.slice(MOST_IN_FULL)), perList };
}

/** The one or two lines that best sum up a failure. */
function summaryOf(blocks: readonly Block[]): string[] {
  const values = blocks.find((block) => block.kind === "values")?.values;
  // After the two values come their differences, if they are lists or sets, and those say more.
  if (values)
    return values
      .slice(values.length > 2 ? 2 : 0)
      .map(({ label, text }) => `${label}:`.padEnd(10) + text.replace(/\n */g, " "));
  const words =
    blocks.find((block) => block.kind === "grids")?.grids.captions[0] ??
    blocks.find((block) => block.kind === "text")?.text;
  return words ? [words] : [];
}

function briefLines(blocks: readonly Block[], layout: Layout): string[] {
  const source = blocks.find((block) => block.kind === "source");
  return [
    ...summaryOf(blocks).map((line) => layout.cell(line)),
    ...(source ? layout.prose(`${source.label} ${placeOf(source.location)}`) : []),
    ...blocks.filter(({ kind }) => kind === "hint").flatMap((block) => blockLines(block, layout)),
  ];
}

function moreLine(left: number, layout: Layout): string[] {
  return left > 0 ? [layout.colours.dim(`… and ${left} more`)] : [];
}

function entryLines(entries: readonly Entry[], { inBrief, perList }: Selection, layout: Layout): string[] {
  const shown = entries
    .slice(0, perList)
    .map((entry) =>
      layout.hang(`${layout.colours.red(TONE_MARKS.bad)} `, (inner) => [
        ...inner.prose(entryTitle(entry), inner.colours.bold),
        ...(inBrief.has(entry)
          ? briefLines(entry.blocks, inner)
          : entry.blocks.flatMap((block) => blockLines(block, inner))),
      ]),
    );
  const spaced = shown.flatMap((lines, index) =>
    index > 0 && Math.max(lines.length, shown[index - 1]?.length ?? 0) > 4 ? ["", ...lines] : lines,
  );
  return [...spaced, ...moreLine(entries.length - perList, layout)];
}

function foldedText(finding: Finding): string {
  const names = finding.folded.map(({ title }) => `"${title}"`);
  const where = names.length > MOST_CRITERIA_NAMED ? `${names.length} criteria` : listOf(names);
  return `${foldedLead(finding)}, in ${where}.`;
}

/** Of the further tests with the same fault, a few names and hints are enough. */
function alikeLines(finding: Finding, layout: Layout): string[] {
  if (finding.more.length === 0) return [];
  const shown = finding.more.slice(0, MOST_ALIKE).flatMap((entry) => {
    const hints = entry.blocks.filter((block) => block.kind === "hint" && block.text !== SAME_HINT);
    return layout.hang(`${layout.colours.red(TONE_MARKS.bad)} `, (inner) => [
      ...inner.prose(entryTitle(entry)),
      ...hints.flatMap((hint) => blockLines(hint, inner)),
    ]);
  });
  return [
    ...layout.prose(`${moreLead(finding)}:`),
    ...shown,
    ...moreLine(finding.more.length - MOST_ALIKE, layout),
  ];
}

function findingLines(finding: Finding, number: number, selection: Selection, layout: Layout): string[] {
  const { blocks, entries, folded } = finding;
  return layout.hang(layout.colours.bold(`${number}. `), (inner) => [
    ...inner.prose(findingHeading(finding), inner.colours.bold),
    ...blocks.flatMap((block) => blockLines(block, inner)),
    ...(folded.length > 0 ? inner.prose(foldedText(finding), inner.colours.dim) : []),
    ...(finding.kind === "bug" && blocks.length > 0 ? [""] : []),
    ...entryLines(entries, selection, inner),
    ...alikeLines(finding, inner),
  ]);
}

function heading(title: string, body: string[], { colours }: Layout): string[] {
  return body.length === 0 ? [] : [colours.bold(title), colours.dim("-".repeat(title.length)), ...body];
}

function sectionLines(
  { title, lead, entries, lines }: Section,
  selection: Selection,
  layout: Layout,
): string[] {
  const listed = lines.slice(0, MOST_LINES_IN_A_LIST);
  const body = [
    ...(lead ? layout.prose(lead) : []),
    ...entryLines(entries, selection, layout),
    ...listed.flatMap((line) => layout.hang("- ", (inner) => inner.prose(line))),
    ...moreLine(lines.length - listed.length, layout),
  ];
  return heading(title, body, layout);
}

function verdictLines({ headline, firstStep }: Feedback, layout: Layout): string[] {
  return [
    ...layout.prose(headlineText(headline), layout.tone(headline.tone).bold),
    ...(firstStep ? layout.prose(firstStep) : []),
  ];
}

export function terminalReport(view: View, style: TerminalStyle = PLAIN): string {
  const feedback = feedbackOf(view);
  const { alerts, staffWarning, findings, criteria, totals, sections } = feedback;
  const isCheck = view.mode === "check";
  const layout = new Layout(style);
  const lists = [...findings, ...sections].map(({ entries }) => entries);
  const selection = select(lists);
  const isCut =
    selection.inBrief.size > 0 ||
    findings.some(({ more }) => more.length > MOST_ALIKE) ||
    lists.some(({ length }) => length > selection.perList);
  const toFix = findings.map((finding, index) => findingLines(finding, index + 1, selection, layout));
  const lines = paragraphs([
    [
      ...layout.prose(feedback.heading),
      ...verdictLines(feedback, layout),
      ...alerts.flatMap((alert) => layout.hang(layout.colours.yellow("! "), (inner) => inner.prose(alert))),
      ...(staffWarning ? layout.prose(staffWarning, layout.colours.dim) : []),
    ],
    heading("What to fix", paragraphs(toFix), layout),
    isCut
      ? layout.prose('Some failures are cut short. See them all with "--format html --output report.html".')
      : [],
    ...sections.map((section) => sectionLines(section, selection, layout)),
    heading(
      isCheck ? "Checks" : "Points",
      criteriaLines(isCheck ? foldedCriteria(criteria) : criteria, layout),
      layout,
    ),
    heading("Penalties and adjustments", totalLines(totals, layout), layout),
  ]);
  return `${joinLines(paragraphs([lines, lines.length > SCREEN_LINES ? verdictLines(feedback, layout) : []]))}\n`;
}
