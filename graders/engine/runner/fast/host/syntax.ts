import {
  originalPositionFor,
  TraceMap,
  LEAST_UPPER_BOUND,
  type SourceMapInput,
} from "@jridgewell/trace-mapping";
import type { Node, Program } from "estree";
import { parseAst } from "vite";

/** An ESTree node with the offsets that Vite's parser adds. */
export type Placed<Kind extends Node = Node> = Kind & { start: number; end: number };

export function placed<Kind extends Node>(node: Kind): Placed<Kind> {
  return node as Placed<Kind>;
}

export function parse(code: string): Program {
  return parseAst(code) as unknown as Program;
}

function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && "type" in value;
}

/** Visits every node, outermost first. `visit` returns false to leave out a node's children. */
export function walk(
  node: Node,
  visit: (node: Placed, ancestors: readonly Node[]) => boolean | void,
  ancestors: Node[] = [],
): void {
  if (visit(placed(node), ancestors) === false) return;
  ancestors.push(node);
  for (const key in node) {
    const value: unknown = node[key as keyof Node];
    if (isNode(value)) walk(value, visit, ancestors);
    else if (Array.isArray(value))
      for (const child of value) if (isNode(child)) walk(child, visit, ancestors);
  }
  ancestors.pop();
}

/** The names in a chain of members and calls: `it.each([1])` gives "it", "each" and "()". */
export function chainOf(callee: Node): string[] {
  if (callee.type === "Identifier") return [callee.name];
  if (callee.type === "MemberExpression") return [...chainOf(callee.object), ...chainOf(callee.property)];
  if (callee.type === "CallExpression") return [...chainOf(callee.callee), "()"];
  return callee.type === "TaggedTemplateExpression" ? [...chainOf(callee.tag), "()"] : [];
}

/** Finds the source's line and column, counted from 1, for a place in compiled code. */
export class Origins {
  static readonly #decoded: WeakMap<object, Origins> = new WeakMap();
  readonly #map: TraceMap;

  private constructor(map: object) {
    this.#map = new TraceMap(map as SourceMapInput);
  }

  static of(map: object): Origins {
    const origins = Origins.#decoded.get(map) ?? new Origins(map);
    Origins.#decoded.set(map, origins);
    return origins;
  }

  at(line: number, column: number): { line: number; column: number } | undefined {
    const place = { line, column: Math.max(0, column - 1) };
    const before = originalPositionFor(this.#map, place);
    const found =
      before.line === null ? originalPositionFor(this.#map, { ...place, bias: LEAST_UPPER_BOUND }) : before;
    return found.line === null ? undefined : { line: found.line, column: found.column + 1 };
  }
}

/** Gives the line and column, counted from 1, of an offset in `text`. */
export function positionFinder(text: string): (offset: number) => [line: number, column: number] {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return (offset) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return [low + 1, offset - (starts[low] ?? 0) + 1];
  };
}
