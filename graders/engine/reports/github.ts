import { isOnlyBonus } from "../model/bonus.js";
import type { SourceLocation } from "../model/item.js";
import { terminalLine, terminalText } from "../model/safe-text.js";
import type { View } from "../model/student-view.js";
import { shorten } from "../model/wording.js";
import { locationIn, type Block } from "./feedback/blocks.js";
import { feedbackOf } from "./feedback/feedback.js";
import { entryBlocks, entryTitle, type Entry } from "./feedback/entries.js";
import { findingHeading, findingsOf, type Finding } from "./feedback/findings.js";
import { headlineText } from "./feedback/summary.js";
import { plainText } from "./terminal/blocks.js";
import { terminalReport } from "./terminal/report.js";

/** GitHub drops a step's summary whole if it is larger. */
export const SUMMARY_BYTES: number = 1024 * 1024;

const MOST_PER_LEVEL = 10;
const LONGEST_MESSAGE = 4000;
const LONGEST_TITLE = 200;

interface Annotation {
  title: string;
  message: string;
  location?: SourceLocation;
}

function escapeMessage(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function escapeProperty(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent);
}

function command(level: string, { title, message, location }: Annotation, folder: string): string {
  const properties = Object.entries({
    file: location && terminalLine(folder ? `${folder}/${location.file}` : location.file),
    line: location?.line,
    col: location?.column,
    title: shorten(terminalLine(title), LONGEST_TITLE),
  }).flatMap(([name, value]) => (value === undefined ? [] : [`${name}=${escapeProperty(String(value))}`]));
  return `::${level} ${properties.join(",")}::${escapeMessage(shorten(terminalText(message), LONGEST_MESSAGE))}\n`;
}

function annotationOf(title: string, blocks: readonly Block[]): Annotation {
  const location = locationIn(blocks);
  // GitHub shows the annotation beside that line, so the excerpt would only repeat it.
  const rest = blocks.filter((block) => block.kind !== "source" || block.location !== location);
  return { title, message: plainText(rest) || title, location };
}

function entryAnnotation(entry: Entry, shared: readonly Block[] = []): Annotation {
  return annotationOf(entryTitle(entry), [...entry.blocks, ...shared]);
}

function findingAnnotations(finding: Finding): Annotation[] {
  const { kind, title, isList, blocks, entries } = finding;
  if (kind === "waiting") return [];
  if (isList && entries.length > 0) return entries.map((entry) => entryAnnotation(entry, blocks));
  if (isList || kind === "cause" || kind === "not-started") return [annotationOf(title, blocks)];
  // The words that call the place likely must stay, since an annotation on a line looks certain.
  const brief = [...blocks, ...entries.flatMap(entryBlocks)].map((block) =>
    block.kind === "source" ? { ...block, isMinor: true } : block,
  );
  return [{ title: findingHeading(finding), message: plainText(brief), location: locationIn(blocks) }];
}

/** Keeps as many annotations as GitHub shows, in order, and prefers those that point to a line. */
function mostUseful(annotations: readonly Annotation[]): Annotation[] {
  const [first, ...rest] = annotations;
  const ranked = [first, ...rest.toSorted((a, b) => Number(!a.location) - Number(!b.location))];
  const kept = new Set(ranked.slice(0, MOST_PER_LEVEL));
  return annotations.filter((annotation) => kept.has(annotation));
}

/**
 * The terminal report for the log, then annotations.
 * `folder` is the submission's path in its repository, with forward slashes; empty at the top.
 */
export function githubReport(view: View, folder: string = ""): string {
  const { title, headline, firstStep, alerts, sections } = feedbackOf(view);
  const findings = findingsOf(view);
  const forBonus = findings.filter((finding) => isOnlyBonus(finding, view.criteria));
  const levels: Record<string, Annotation[]> = {
    error: [
      ...alerts.map((message) => ({ title: headline.main, message })),
      // Each annotation is read alone, so none may refer to the one above.
      ...findings.filter((finding) => !forBonus.includes(finding)).flatMap(findingAnnotations),
    ],
    warning: [
      ...sections.flatMap(({ entries }) => entries.map((entry) => entryAnnotation(entry))),
      ...forBonus.flatMap(findingAnnotations),
    ],
    notice: [{ title, message: [headlineText(headline), firstStep].filter(Boolean).join("\n") }],
  };
  const commands = Object.entries(levels).flatMap(([level, annotations]) =>
    mostUseful(annotations).map((annotation) => command(level, annotation, folder)),
  );
  return terminalReport(view) + commands.join("");
}
