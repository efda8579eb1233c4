import { listOf } from "../../model/wording.js";
import { ts } from "../compiler.js";
import { initialValueOf, nameOf, nodesOf } from "../declarations.js";
import { isStubBody } from "../symbols.js";
import type { Codebase } from "./codebase.js";
import type { Frame } from "./flow/frame.js";
import { isFunction, literalValue, withWrappers } from "./flow/syntax.js";
import { Marker } from "./flow/values.js";

export type Literal = number | string;

export function quoted(literal: Literal | undefined): string {
  return JSON.stringify(literal);
}

export function listOfLiterals(literals: readonly Literal[]): string {
  return listOf(literals.map(quoted), "or");
}

/** Whether the node is one of the literals. If -1 is listed, the 1 inside `-1` is not reported again. */
export function isListed(node: ts.Node, literals: readonly Literal[]): boolean {
  const isOne = (candidate: ts.Node): boolean =>
    literals.some((literal) => literal === literalValue(candidate));
  return isOne(node) && !isOne(withWrappers(node).parent);
}

/** Whether the template fills this declaration in, rather than leaving it to the student. */
function isFilledIn(node: ts.Node): boolean {
  const value = initialValueOf(node) ?? node;
  if (isFunction(value)) return !isStubBody(value.body);
  return value !== node || ts.isEnumDeclaration(node);
}

/** Whether a literal is part of a declaration or a default value that the template already provides. */
export function isFromTemplate(literal: ts.Node, code: Codebase): boolean {
  const isDefault = ts.isParameter(literal.parent);
  const isFrom = (node: ts.Node): boolean =>
    isFilledIn(node) ||
    (isDefault &&
      nodesOf(node).some(
        (part) => ts.isParameter(part.parent) && literalValue(part) === literalValue(literal),
      ));
  const declares = (above: ts.Node): boolean => {
    const name =
      "name" in above || ts.isConstructorDeclaration(above) ? nameOf(above as ts.Declaration) : undefined;
    return code.templateDeclarations.some(
      (declared) =>
        declared.name === name &&
        isFrom(declared.node) &&
        code.find(declared.symbol)?.declaration.compilerNode === above,
    );
  };
  return ts.findAncestor(literal, declares) !== undefined;
}

/** Adds a marker to each wanted literal, so that its value can be followed. Finish the worklist afterwards. */
export function markLiterals(frames: readonly Frame[], isWanted: (node: ts.Node) => boolean): Set<Marker> {
  const markers = new Map<ts.Node, Marker | undefined>();
  for (const { expressions } of frames) {
    for (const [node, set] of expressions) {
      if (literalValue(node) === undefined) continue;
      if (!markers.has(node)) markers.set(node, isWanted(node) ? new Marker(node) : undefined);
      const marker = markers.get(node);
      if (marker) set.add(marker);
    }
  }
  return new Set([...markers.values()].filter((marker) => marker !== undefined));
}
