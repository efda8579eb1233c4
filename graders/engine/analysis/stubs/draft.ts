import { ts } from "ts-morph";
import { nodesOf } from "../declarations.js";
import { applySplices, contains, spanOf, type Splice } from "../splice.js";
import { commentsAbove, commentsAfter, withoutTags } from "./comments.js";
import type { Layout } from "./layout.js";

/** A declaration that is only named in a signature can be a stub. One that kept code uses must be copied whole. */
export type Need = "named" | "working";

/** What the rubric asks of the template. */
export interface Choices {
  wholeFiles: ReadonlySet<string>;
  kept: ReadonlySet<ts.Node>;
  emptied: ReadonlySet<ts.Node>;
}

const TYPE_FORMAT: ts.TypeFormatFlags =
  ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseTypeOfFunction;

/** Copies text from the reference to the template, and records which declarations that text depends on. */
export class Draft {
  readonly #needs: Map<ts.Node, Need> = new Map();
  /** Increases each time a new dependency is found, which means that the files must be written again. */
  revision: number = 0;

  constructor(
    readonly checker: ts.TypeChecker,
    readonly choices: Choices,
  ) {}

  needOf(...declarations: readonly ts.Node[]): Need | undefined {
    const needs = declarations.map((declaration) => this.#needs.get(declaration));
    return needs.includes("working") ? "working" : needs.find(Boolean);
  }

  copy(node: ts.Node, splices: readonly Splice[] = [], need: Need = "named"): string {
    for (const part of nodesOf(node)) {
      if (!ts.isMemberName(part) && !ts.isStringLiteral(part)) continue;
      if (!splices.some((splice) => contains(splice, spanOf(part)))) this.#note(this.symbolOf(part), need);
    }
    return applySplices(node.getSourceFile().text, splices, spanOf(node));
  }

  /** Returns `text` with the comments that are above and after `node`. */
  commented(node: ts.Node, text: string, layout: Layout): string {
    return layout.lines([
      ...commentsAbove(node).flatMap(withoutTags),
      [text, ...commentsAfter(node)].join(" "),
    ]);
  }

  whole(node: ts.Node, layout: Layout): string {
    return this.commented(node, this.copy(node, [], "working"), layout);
  }

  /** Writes out an inferred type, because a stub has no code to infer it from. */
  typeText(type: ts.Type, at: ts.Node): string {
    const text = this.checker.typeToString(type, at, TYPE_FORMAT).replaceAll("; }", " }");
    for (const [, isValue, name = ""] of text.matchAll(/(typeof )?([\p{ID_Start}_$][\p{ID_Continue}$]*)/gu)) {
      const meaning = isValue ? ts.SymbolFlags.Value : ts.SymbolFlags.Type | ts.SymbolFlags.Namespace;
      this.#note(this.checker.resolveName(name, at, meaning, false), "named");
    }
    return text;
  }

  symbolOf(name: ts.Node): ts.Symbol | undefined {
    return ts.isShorthandPropertyAssignment(name.parent)
      ? this.checker.getShorthandAssignmentValueSymbol(name.parent)
      : this.checker.getSymbolAtLocation(name);
  }

  /** The declarations that a name refers to, with imports followed. */
  declarationsBehind(name: ts.Node): readonly ts.Declaration[] {
    const symbol = this.symbolOf(name);
    const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
    return (isAlias ? this.checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
  }

  #note(symbol: ts.Symbol | undefined, need: Need): void {
    const added = (symbol?.declarations ?? []).filter(
      (node) => ![need, "working"].includes(this.needOf(node) ?? ""),
    );
    for (const declaration of added) this.#needs.set(declaration, need);
    if (!symbol || added.length === 0) return;
    this.revision++;
    const isAlias = symbol.flags & ts.SymbolFlags.Alias;
    this.#note(
      isAlias ? this.checker.getImmediateAliasedSymbol(symbol) : this.checker.getExportSymbolOfSymbol(symbol),
      need,
    );
  }
}
