import type { ts } from "ts-morph";
import type { Flow } from "./flow/flow.js";
import { lookUp } from "./flow/members.js";
import type { ValueSet } from "./flow/value-set.js";
import { ANY_KEY } from "./flow/values.js";

/** More than anyone nests arrays, and an end to a type that holds itself. */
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
  /** What the field holds, what that holds, and so on down to the cells. */
  levels: ValueSet[];
  /** Whatever is put here is in every cell. */
  anyCell: ValueSet;
}

/** Gives each level of a field a stand-in array, so that it can be followed however its real arrays are made. */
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
