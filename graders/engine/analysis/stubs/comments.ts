import { ts } from "../compiler.js";

/** `@given` puts a test helper in the template. `@internal` keeps an exported or public helper out of it. */
type Tag = "given" | "internal";

function leadingRanges(node: ts.Node): { detached: ts.CommentRange[]; attached: ts.CommentRange[] } {
  const { text } = node.getSourceFile();
  const ranges = ts.getLeadingCommentRanges(text, node.pos) ?? [];
  const lastDetached = ranges.findLastIndex(({ end }) => /^[ \t]*\n[ \t]*\n/.test(text.slice(end)));
  return { detached: ranges.slice(0, lastDetached + 1), attached: ranges.slice(lastDetached + 1) };
}

function textsOf(node: ts.Node, ranges: readonly ts.CommentRange[] = []): string[] {
  return ranges.map(({ pos, end }) => node.getSourceFile().text.slice(pos, end));
}

/** The comments directly above a node, with no blank line between. */
export function commentsAbove(node: ts.Node): string[] {
  return textsOf(node, leadingRanges(node).attached);
}

export function commentsAfter(node: ts.Node): string[] {
  return textsOf(node, ts.getTrailingCommentRanges(node.getSourceFile().text, node.end));
}

/** The comments at the top of a file that a blank line sets apart. */
export function headerOf(file: ts.SourceFile): string {
  const { detached } = leadingRanges(file.statements[0] ?? file.endOfFileToken);
  return file.text.slice(0, detached.at(-1)?.end ?? 0).trim();
}

export function isDocComment(comment: string): boolean {
  return comment.startsWith("/**");
}

export function hasTag(node: ts.Node, tag: Tag): boolean {
  const pattern = new RegExp(`(?<=[\\s*])@${tag}\\b`);
  return commentsAbove(node).some((comment) => isDocComment(comment) && pattern.test(comment));
}

/** The comment without our tags, or nothing if that was all it held. */
export function withoutTags(comment: string): string[] {
  if (!isDocComment(comment)) return [comment];
  const rest = comment
    .replace(/(\n\s*\*[ \t]*)*\n\s*\* @(given|internal)[ \t]*(?=\n)/g, "")
    .replace(/ ?@(given|internal)\b/g, "");
  return /[^\s*/]/.test(rest) ? [rest] : [];
}

/** The lines of a comment, without the marks that make it one. */
export function wordsOf(comment: string): string[] {
  if (comment.startsWith("//")) return [comment.replace(/^\/\/ ?/, "")];
  return comment
    .replace(/^\/\*+|\*\/$/g, "")
    .replace(/^[ \t]*\* ?/gm, "")
    .trim()
    .split("\n");
}
