import { distance } from "fastest-levenshtein";
import type { Edit } from "../model/edits.js";
import { InputError } from "../model/errors.js";
import { isSourcePath, type Files } from "../model/files.js";
import { didYouMean, listOf, shorten } from "../model/wording.js";
import { ts } from "./compiler.js";
import { declarationsOf, parse, type Declaration } from "./declarations.js";
import { applySplices, contains, spanOf, type Span } from "./splice.js";
import { TokenizedFile } from "./tokens.js";

const MOST_QUOTED_CHARACTERS = 160;

export interface Place extends Span {
  path: string;
}

interface ParsedFile {
  source: ts.SourceFile;
  tokens: TokenizedFile;
  declarations: Declaration[];
}

export function onOneLine(code: string): string {
  return code.trim().replace(/\s*\n\s*/g, " ");
}

function quote(code: string): string {
  return `\`${shorten(onOneLine(code), MOST_QUOTED_CHARACTERS)}\``;
}

/** Finds where edits apply in one version of some files. */
export class EditFinder {
  readonly #parsed: Map<string, ParsedFile> = new Map();

  constructor(private readonly files: Files) {}

  file(path: string): ParsedFile {
    let parsed = this.#parsed.get(path);
    if (!parsed) {
      const source = parse(path, this.files[path] ?? "");
      parsed = { source, tokens: new TokenizedFile(source), declarations: declarationsOf(source) };
      this.#parsed.set(path, parsed);
    }
    return parsed;
  }

  matches(edit: Pick<Edit, "in" | "find">): Place[] {
    return this.scopes(edit.in).flatMap(({ path, ...scope }) =>
      this.file(path)
        .tokens.find(edit.find)
        .filter((span) => contains(scope, span))
        .map((span) => ({ path, ...span })),
    );
  }

  /** The one place where the edit applies. Throws an `InputError` if it matches nowhere or more than once. */
  locate(edit: Pick<Edit, "in" | "find">): Place {
    const places = this.matches(edit);
    if (places.length === 1 && places[0]) return places[0];
    if (places.length === 0) {
      throw new InputError(`${quote(edit.find)} is not in ${edit.in}. ${this.#adviceFor(edit)}`);
    }
    const lines = [...new Set(places.map((place) => `${place.path}:${this.lineOf(place)}`))];
    throw new InputError(
      `${quote(edit.find)} appears ${places.length} times in ${edit.in}, at ${listOf(lines)}. Add some of the code around it to "find" and "replace", so that it matches once.`,
    );
  }

  lineOf({ path, start }: Place): number {
    return this.file(path).source.getLineAndCharacterOfPosition(start).line + 1;
  }

  #declarations(): (Declaration & { path: string })[] {
    return Object.keys(this.files).flatMap((path) =>
      this.file(path).declarations.map((declaration) => ({ ...declaration, path })),
    );
  }

  /** What `in` names: a file, or each declaration of that name. */
  scopes(name: string): Place[] {
    const text = Object.hasOwn(this.files, name) ? this.files[name] : undefined;
    if (text !== undefined) return [{ path: name, start: 0, end: text.length }];
    const all = this.#declarations();
    const named = all.filter(({ symbol }) => symbol === name);
    if (named.length === 0) {
      const suggestion = didYouMean(name, [...Object.keys(this.files), ...all.map(({ symbol }) => symbol)]);
      throw new InputError(
        `There is no class, function, member or file "${name}".${suggestion || ' Correct "in".'}`,
      );
    }
    const inSource = named.filter(({ path }) => isSourcePath(path));
    return (inSource.length > 0 ? inSource : named).map(({ path, node }) => ({
      path,
      ...spanOf(statementOrSelf(node)),
    }));
  }

  #adviceFor(edit: Pick<Edit, "in" | "find">): string {
    const [elsewhere, another] = Object.keys(this.files).flatMap((path) =>
      this.matches({ ...edit, in: path }),
    );
    if (elsewhere && !another) return `Did you mean "in": "${this.symbolAt(elsewhere)}"?`;
    const closest = this.#closestCode(edit);
    if (closest !== undefined) return `Did you mean ${quote(closest)}?`;
    return 'Copy "find" from the code as it is now, with whole names and whole strings.';
  }

  /** The innermost declaration around a place, or else its file. */
  symbolAt(place: Place): string {
    const around = ({ node }: Declaration): boolean => contains(spanOf(node), place);
    return this.file(place.path).declarations.findLast(around)?.symbol ?? place.path;
  }

  #closestCode(edit: Pick<Edit, "in" | "find">): string | undefined {
    let closest: { code: string; edits: number } | undefined;
    for (const scope of this.scopes(edit.in)) {
      const { source, tokens } = this.file(scope.path);
      const keys = tokens.tokenize(edit.find).map(({ key }) => key);
      const wanted = keys.join(" ");
      const inScope = tokens.tokens.filter((token) => contains(scope, token));
      for (const [index, first] of inScope.entries()) {
        for (const extra of [0, 1, -1, 2, -2]) {
          const run = inScope.slice(index, index + Math.max(1, keys.length + extra));
          const edits = distance(wanted, run.map(({ key }) => key).join(" "));
          if (edits >= (closest?.edits ?? wanted.length / 2)) continue;
          closest = { code: source.text.slice(first.start, run.at(-1)?.end), edits };
        }
      }
    }
    return closest?.code;
  }
}

/** An edit to a variable may also match its `const` and its semicolon. */
function statementOrSelf(node: ts.Node): ts.Node {
  return ts.isVariableDeclaration(node) ? node.parent.parent : node;
}

/** Applies the edits in turn, each to the result of the one before. */
export function applyEdits(files: Files, edits: readonly Edit[]): Files {
  return edits.reduce((current, edit) => {
    const { path, ...span } = new EditFinder(current).locate(edit);
    return { ...current, [path]: applySplices(current[path] ?? "", [{ ...span, text: edit.replace }]) };
  }, files);
}
