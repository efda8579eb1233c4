import { placeOf } from "../model/place.js";
import { terminalText, visibleText } from "../model/safe-text.js";
import type { View } from "../model/student-view.js";
import { droppedLogText, type Block } from "./feedback/blocks.js";
import { feedbackOf, type Feedback } from "./feedback/feedback.js";
import { entryTitle, type Entry } from "./feedback/entries.js";
import { findingHeading, foldedLead, moreLead, type Finding } from "./feedback/findings.js";
import type { Section } from "./feedback/sections.js";
import { headlineText } from "./feedback/summary.js";
import { bothGrids, excerptLines, picturesText, valueLines } from "./terminal/blocks.js";
import { Layout, PLAIN, TONE_MARKS } from "./terminal/layout.js";

const CUT_NOTICE = "*The rest does not fit here. The HTML report has everything.*\n";
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const LAYOUT = new Layout(PLAIN);

/** Text on one line, with nothing in it that Markdown would make into markup, a link or an emoji. */
function inline(text: string): string {
  return visibleText(text.trim().replace(/[ \t\n]+/g, " "))
    .replace(/[\\`*_[\]|~$#@]|:(?=[:/a-z+-])|(?<=www)\./gi, "\\$&")
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2")
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}

function fenced(lines: readonly string[], language: string = "text"): string[] {
  if (lines.length === 0) return [];
  const code = terminalText(lines.join("\n"));
  const longestRun = (code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "`".repeat(longestRun + 1);
  return [`${fence}${language}\n${code}\n${fence}`];
}

function list(lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [lines.map((line) => `- ${inline(line)}`).join("\n")];
}

function table(header: string[], alignment: string[], rows: string[][]): string[] {
  const lines = [header, alignment, ...rows.map((row) => row.map(inline))];
  return rows.length === 0 ? [] : [lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")];
}

function blockParts(block: Block): string[] {
  switch (block.kind) {
    case "text":
      return block.text.includes("\n") ? fenced([block.text]) : [inline(block.text)];
    case "hint":
      return [`**Hint:** ${inline(block.text)}`];
    case "source":
      return [
        inline(`${block.label} ${placeOf(block.location)}`),
        ...fenced(block.isMinor ? [] : excerptLines(block.location, LAYOUT)),
      ];
    case "call":
      return [`${block.label}:`, ...fenced([block.code], "ts")];
    case "values":
      return fenced(valueLines(block, LAYOUT));
    case "grids":
      return [...fenced(bothGrids(block.grids, LAYOUT)), inline(block.grids.captions.join(" "))];
    case "pictures":
      return [inline(picturesText(block))];
    case "logs":
      return [
        "Logged:",
        ...fenced(block.logs.map(({ stream, text }) => (stream === "error" ? `error: ${text}` : text))),
        ...(block.dropped > 0 ? [droppedLogText(block.dropped)] : []),
      ];
  }
}

function entryParts(entry: Entry): string[] {
  return [`#### ${TONE_MARKS.bad} ${inline(entryTitle(entry))}`, ...entry.blocks.flatMap(blockParts)];
}

function findingParts(finding: Finding, index: number): string[] {
  const { blocks, entries, more, folded } = finding;
  return [
    `### ${index + 1}. ${inline(findingHeading(finding))}`,
    ...blocks.flatMap(blockParts),
    ...(folded.length > 0 ? [`${foldedLead(finding)}:`] : []),
    ...list(folded.map(({ title, names }) => `${title} (${names.length})`)),
    ...entries.flatMap(entryParts),
    ...(more.length > 0 ? [`${moreLead(finding)}:`] : []),
    ...more.flatMap(entryParts),
  ];
}

function sectionParts({ title, lead, entries, lines }: Section): string[] {
  return [`## ${title}`, ...(lead ? [inline(lead)] : []), ...entries.flatMap(entryParts), ...list(lines)];
}

function tables({ criteria, totals }: Feedback, { mode }: View): string[] {
  const rows = criteria.map(({ tone, title, state, points = "" }) => [
    `${TONE_MARKS[tone]} ${title}`,
    state,
    points,
  ]);
  const columns = (row: string[]): string[] => (mode === "check" ? row.slice(0, 2) : row);
  return [
    ...table(columns(["Criterion", "Result", "Points"]), columns(["---", "---", "--:"]), rows.map(columns)),
    ...table(
      ["Penalties and adjustments", "Points"],
      ["---", "--:"],
      totals.map(({ label, points = "" }) => [label, points]),
    ),
  ];
}

/** Joins as many whole parts as fit, so that a cut never leaves a code fence open. */
function within(parts: readonly string[], mostBytes: number): string {
  const whole = `${parts.join("\n\n")}\n`;
  if (Buffer.byteLength(whole) <= mostBytes) return whole;
  let room = mostBytes - CUT_NOTICE.length;
  if (room < 0) return "";
  const firstLeftOut = parts.findIndex((part) => (room -= Buffer.byteLength(part) + 2) < 0);
  return [...parts.slice(0, firstLeftOut), CUT_NOTICE].join("\n\n");
}

/** GitHub-flavoured Markdown, of at most `mostBytes` in UTF-8. */
export function markdownReport(view: View, mostBytes: number = Infinity): string {
  const feedback = feedbackOf(view);
  const { heading, headline, firstStep, alerts, staffWarning, findings, sections } = feedback;
  const parts = [
    `# ${inline(heading)}`,
    `**${inline(headlineText(headline))}**`,
    ...(firstStep ? [inline(firstStep)] : []),
    ...[...alerts, ...(staffWarning ? [staffWarning] : [])].map((alert) => `> ${inline(alert)}`),
    ...(findings.length > 0 ? ["## What to fix"] : []),
    ...findings.flatMap(findingParts),
    ...(view.criteria.length > 0 ? [view.mode === "check" ? "## Checks" : "## Points"] : []),
    ...tables(feedback, view),
    ...sections.flatMap(sectionParts),
  ];
  return within(parts.filter(Boolean), mostBytes);
}
