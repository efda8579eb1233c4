/** Offsets into a file's text; `end` is the first one outside. */
export interface Span {
  start: number;
  end: number;
}

export interface Splice extends Span {
  text: string;
}

export function spanOf(node: { getStart(): number; getEnd(): number }): Span {
  return { start: node.getStart(), end: node.getEnd() };
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The text of `within` after the splices, which lie inside it and do not overlap. */
export function applySplices(
  text: string,
  splices: readonly Splice[],
  within: Span = { start: 0, end: text.length },
): string {
  let result = "";
  let position = within.start;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(position, splice.start) + splice.text;
    position = splice.end;
  }
  return result + text.slice(position, within.end);
}
