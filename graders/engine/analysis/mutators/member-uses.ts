import type { MemberUses } from "../../model/audit.js";
import { ts } from "../compiler.js";
import { declarationsOf, initialValueOf, nodesOf } from "../declarations.js";

/** What each function, member and constant of the files mentions. `handedOut` are the symbols that the template has. */
export function memberUses(
  files: readonly ts.SourceFile[],
  checker: ts.TypeChecker,
  handedOut: ReadonlySet<string>,
): MemberUses[] {
  const declarations = files.flatMap(declarationsOf).filter(({ node }) => !ts.isClassLike(node));
  const symbols = new Map<ts.Node, string>(declarations.map(({ node, symbol }) => [node, symbol]));
  const meaningsOf = (node: ts.Node): readonly (ts.Node | undefined)[] => {
    if (ts.isNewExpression(node)) return [checker.getResolvedSignature(node)?.declaration];
    const symbol = ts.isMemberName(node) ? checker.getSymbolAtLocation(node) : undefined;
    const isImported = symbol && symbol.flags & ts.SymbolFlags.Alias;
    return (isImported ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
  };
  return declarations.map(({ symbol, node }) => {
    const used = nodesOf(node)
      .flatMap(meaningsOf)
      .flatMap((meaning) => (meaning && symbols.get(meaning)) ?? []);
    const isRequired = handedOut.has(symbol) && ts.isFunctionLike(initialValueOf(node) ?? node);
    return { symbol, isRequired, uses: [...new Set(used)].filter((other) => other !== symbol) };
  });
}
