import type { Project } from "../../model/rubric.js";
import { ts } from "../compiler.js";
import { nodesOf } from "../declarations.js";
import { applySplices, contains, spanOf, type Splice } from "../splice.js";
import { pathOf } from "../symbols.js";
import { commentsAbove, commentsAfter, withoutTags } from "./comments.js";
import type { Layout } from "./layout.js";
import { isPrivateValue, typeDerivedFrom } from "./private-values.js";
import { safeTypeText } from "./written-types.js";

/** A declaration that is only named in a signature can be a stub. One that kept code uses must be copied whole. */
export type Need = "named" | "working";

/** What the rubric asks of the template. */
export interface Choices {
  wholeFiles: ReadonlySet<string>;
  kept: ReadonlySet<ts.Node>;
  emptied: ReadonlySet<ts.Node>;
  /** The paths of the reference's source. */
  source: ReadonlySet<string>;
  /** Set for an imported project, whose stubs show less. */
  imported?: {
    options: ts.CompilerOptions;
    framework: Project["framework"];
    /** The types that are the answers of exercises. */
    answers: ReadonlySet<ts.Node>;
  };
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

  isInSource(node: ts.Node): boolean {
    return this.choices.source.has(pathOf(node.getSourceFile()));
  }

  /** Whether the name refers to a value that the template leaves out unless something needs it. */
  isPrivate(name: ts.Node): boolean {
    return this.#isAnyPrivate(this.declarationsBehind(name));
  }

  #isAnyPrivate(declarations: readonly ts.Declaration[]): boolean {
    const { kept, wholeFiles } = this.choices;
    return declarations.some(
      (declaration) =>
        this.isInSource(declaration) &&
        isPrivateValue(declaration, this.checker) &&
        !wholeFiles.has(pathOf(declaration.getSourceFile())) &&
        !ts.findAncestor(declaration, (above) => kept.has(above)),
    );
  }

  copy(node: ts.Node, given: readonly Splice[] = [], need: Need = "named"): string {
    const splices = need === "named" ? this.#withDerivedTypes(node, given) : given;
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
  typeText(type: ts.Type, at: ts.Node, flags: ts.TypeFormatFlags = ts.TypeFormatFlags.None): string {
    if (this.choices.imported) return this.noted(safeTypeText(type, at, this.checker), at);
    const write = (place?: ts.Node): string =>
      this.checker.typeToString(type, place, TYPE_FORMAT | flags).replaceAll("; }", " }");
    // Given a place, the compiler repeats annotations as they are written, which may name a private value.
    const namesPrivateValue = [...write(at).matchAll(/typeof ([\p{ID_Continue}$]+)/gu)].some(
      ([, name = ""]) =>
        this.#isAnyPrivate(
          this.checker.resolveName(name, at, ts.SymbolFlags.Value, false)?.declarations ?? [],
        ),
    );
    return this.noted(write(namesPrivateValue ? undefined : at), at);
  }

  /** Records the declarations that a written-out type names, and returns its text. */
  noted(text: string, at: ts.Node): string {
    const code = text.replace(/import\("[^"]*"\)\.\w+/g, "");
    for (const [, isValue, name = ""] of code.matchAll(/(typeof )?([\p{ID_Start}_$][\p{ID_Continue}$]*)/gu)) {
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

  /** Writes out each type such as `keyof typeof TABLE`, so that a private table and its values can be left out. */
  #withDerivedTypes(node: ts.Node, given: readonly Splice[]): Splice[] {
    const splices = [...given];
    for (const name of nodesOf(node).filter((part) => ts.isMemberName(part) || ts.isStringLiteral(part))) {
      if (splices.some((splice) => contains(splice, spanOf(name)))) continue;
      const derived = typeDerivedFrom(name);
      if (!derived || !this.isPrivate(name)) continue;
      const type = this.checker.getTypeFromTypeNode(derived);
      const text = this.typeText(type, derived, ts.TypeFormatFlags.InTypeAlias);
      const isOperand = ts.isArrayTypeNode(derived.parent) || ts.isIntersectionTypeNode(derived.parent);
      splices.push({
        ...spanOf(derived),
        text: isOperand && /[|&]|=>|^readonly /.test(text) ? `(${text})` : text,
      });
    }
    return splices;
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
