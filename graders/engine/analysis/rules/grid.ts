import type { ts } from "ts-morph";
import type { Flow } from "./flow/flow.js";
import { lookUp } from "./flow/members.js";
import type { ValueSet } from "./flow/value-set.js";
import { ANY_KEY } from "./flow/values.js";

/** Nobody nests arrays this deep, and the limit stops the search in a recursive type. */
const MOST_DIMENSIONS = 8;

/** The type of the items of an array, a readonly array or a tuple. */
export function itemTypeOf(type: ts.Type, checker: ts.TypeChecker): ts.Type | undefined {
  const index = type.getNumberIndexType();
  return index && checker.isArrayLikeType(type) ? index : undefined;
}

export function dimensionsOf(type: ts.Type, checker: ts.TypeChecker): number {
  let dimensions = 0;
  let item = itemTypeOf(type, checker);
  for (; item && dimensions < MOST_DIMENSIONS; item = itemTypeOf(item, checker)) dimensions++;
  return dimensions;
}

export interface Grid {
  /** The field's values, then their items, and so on down to the cells. */
  levels: ValueSet[];
  /** A value that is added here appears in every read of a cell. */
  anyCell: ValueSet;
}

/** Adds a placeholder array at each depth, so that cells can be tracked however the real arrays are created. */
export function gridOf(field: ValueSet, node: ts.Node, dimensions: number, flow: Flow): Grid {
  const frame = flow.modules;
  const levels = [field];
  let anyCell = field;
  for (let level = field; levels.length <= dimensions; levels.push(level)) {
    const placeholder = frame.make("collection", node);
    anyCell.add(placeholder);
    anyCell = placeholder.field(ANY_KEY);
    level = lookUp(level, ANY_KEY, node, frame);
  }
  flow.worklist.finish();
  return { levels, anyCell };
}
