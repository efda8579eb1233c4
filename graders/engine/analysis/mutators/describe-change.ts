import type { Edit } from "../../model/edits.js";
import type { EditFinder, Place } from "../edits.js";
import { contains } from "../splice.js";
import type { Token } from "../tokens.js";

/** Writes the tokens on one line without comments, with `change` in place of the tokens that it covers. */
function writeTokens(source: string, tokens: readonly Token[], change?: Place & { text: string }): string {
  const firstChanged = change && tokens.find((token) => contains(change, token));
  return tokens
    .map((token, index) => {
      const gap = index > 0 && tokens[index - 1]?.end !== token.start ? " " : "";
      if (change && contains(change, token))
        return token === firstChanged && change.text ? gap + change.text : "";
      return gap + (source.slice(token.start, token.end) || token.key);
    })
    .join("")
    .trim();
}

/** Describes a change as an edit. It quotes the changed line, and more if that is needed to match only once. */
export function describeChange(finder: EditFinder, change: Place & { text: string }): Edit {
  const name = finder.symbolAt(change);
  const { source, tokens } = finder.file(change.path);
  const scope = finder.scopes(name).find((each) => each.path === change.path && contains(each, change));
  const inScope = tokens.tokens.filter((token) => !scope || contains(scope, token));
  const lineStart = source.text.lastIndexOf("\n", change.start) + 1;
  const lineEnd = source.getLineEndOfPosition(change.end);
  let first = inScope.findIndex(({ start }) => start >= lineStart);
  let last = inScope.findLastIndex(({ end }) => end <= lineEnd);
  for (;;) {
    const run = inScope.slice(first, last + 1);
    const edit = {
      in: name,
      find: writeTokens(source.text, run),
      replace: writeTokens(source.text, run, change),
    };
    if (finder.matches(edit).length === 1) return edit;
    if (first > 0) first--;
    else if (last < inScope.length - 1) last++;
    // Another file has a declaration with the same name and code.
    else return { ...edit, in: change.path };
  }
}
