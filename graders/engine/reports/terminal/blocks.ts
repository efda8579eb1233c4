import type { SourceLocation } from "../../model/item.js";
import { placeOf } from "../../model/place.js";
import { count, listOf, shorten } from "../../model/wording.js";
import { droppedLogText, type Block } from "../feedback/blocks.js";
import type { GridRow, Grids } from "../feedback/grids.js";
import { joinLines, Layout, padEnd, PLAIN, widest } from "./layout.js";

const MOST_LOG_LINES = 20;
const LONGEST_LINE = 300;
const GAP = 4;

type BlockOf<Kind extends Block["kind"]> = Extract<Block, { kind: Kind }>;

export function excerptLines({ line, excerpt }: SourceLocation, layout: Layout): string[] {
  if (!excerpt) return [];
  const digits = String(excerpt.firstLine + excerpt.lines.length - 1).length;
  return excerpt.lines.map((text, index) => {
    const number = excerpt.firstLine + index;
    const gutter = `${number === line ? ">" : " "} ${String(number).padStart(digits)} | `;
    const code = layout.cell(
      layout.code(text).join(" "),
      number === line ? LONGEST_LINE : layout.width - gutter.length,
    );
    return (number === line ? layout.colours.bold : layout.colours.dim)((gutter + code).trimEnd());
  });
}

/** One grid, with row numbers, ">" beside the first differing row and "v" above its column. */
function gridLines(title: string, rows: readonly GridRow[], { colours }: Layout): string[] {
  const digits = String(rows.at(-1)?.number ?? 1).length;
  const gutter = " ".repeat(digits + 4);
  const marked = rows.find(({ cells }) => cells.some((cell) => cell.marked))?.cells;
  const before = marked
    ?.slice(
      0,
      marked.findIndex((cell) => cell.marked),
    )
    .map(({ text }) => text);
  const pointer = before ? [gutter + " ".repeat(widest([before.join("")])) + colours.red("v")] : [];
  const body = rows.map(({ number, cells }) => {
    const text = cells.map((cell) =>
      (cell.marked ? colours.inverse : cell.blank ? colours.dim : String)(cell.text),
    );
    const arrow = cells === marked ? colours.red(">") : " ";
    return `${arrow} ${colours.dim(String(number).padStart(digits))}  ${text.join("")}`;
  });
  return [gutter + title, ...pointer, ...body];
}

export function bothGrids({ expected, actual }: Grids, layout: Layout): string[] {
  const left = gridLines("Expected", expected, layout);
  const right = gridLines("Actual", actual, layout);
  const leftWidth = widest(left) + GAP;
  if (leftWidth + widest(right) > layout.width) return [...left, ...right];
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) =>
    (padEnd(left[row] ?? "", leftWidth) + (right[row] ?? "")).trimEnd(),
  );
}

export function valueLines({ values }: BlockOf<"values">, layout: Layout): string[] {
  const width = widest(values.map(({ label }) => label)) + 2;
  return values.flatMap(({ label, text }) =>
    layout.hang(`${label}:`.padEnd(width), (inner) => inner.code(text)),
  );
}

function logLines({ logs, dropped }: BlockOf<"logs">, layout: Layout): string[] {
  const lines = logs.flatMap(({ stream, text }) =>
    layout
      .code(text)
      .map((line) => `${layout.colours.dim(`${stream.padEnd(5)} |`)} ${shorten(line, LONGEST_LINE)}`),
  );
  const notices = [
    ...(lines.length > MOST_LOG_LINES
      ? [`${count(lines.length - MOST_LOG_LINES, "more line")} not shown.`]
      : []),
    ...(dropped > 0 ? [droppedLogText(dropped)] : []),
  ];
  return [...lines.slice(0, MOST_LOG_LINES), ...notices.map((notice) => layout.colours.dim(notice))];
}

export function picturesText({ pictures }: BlockOf<"pictures">): string {
  return `The HTML report (--format html) shows ${listOf(pictures.map(({ title }) => `"${title}"`))}.`;
}

export function blockLines(block: Block, layout: Layout): string[] {
  switch (block.kind) {
    case "text":
      return layout.prose(block.text);
    case "hint":
      return layout.hang(layout.colours.cyan("Hint: "), (inner) => inner.prose(block.text));
    case "source":
      return [
        ...layout.prose(`${block.label} ${placeOf(block.location)}`),
        ...(block.isMinor ? [] : excerptLines(block.location, layout)),
      ];
    case "call":
      return [`${block.label}:`, ...layout.indent((inner) => inner.code(block.code))];
    case "values":
      return valueLines(block, layout);
    case "grids":
      return [...bothGrids(block.grids, layout), ...layout.prose(block.grids.captions.join(" "))];
    case "pictures":
      return layout.prose(picturesText(block), layout.colours.dim);
    case "logs":
      return ["Logged:", ...layout.indent((inner) => logLines(block, inner))];
  }
}

/** Without colour, for the formats that carry plain text. */
export function plainText(blocks: readonly Block[]): string {
  const layout = new Layout(PLAIN);
  return joinLines(blocks.flatMap((block) => blockLines(block, layout)));
}
