import { ts } from "../compiler.js";
import type { Access } from "./flow/frame.js";
import { isItemKey } from "./flow/members.js";
import { isAccess, withWrappers } from "./flow/syntax.js";
import type { ValueSet } from "./flow/value-set.js";
import type { AbstractObject } from "./flow/values.js";

export interface FieldInFlow {
  instance: AbstractObject;
  key: string;
  /** The field's values and, if it is an array, the items at each depth. */
  levels: readonly ValueSet[];
}

function isThrownAway({ node }: Access): boolean {
  const { parent } = withWrappers(node);
  return isAccess(node) && (ts.isExpressionStatement(parent) || ts.isVoidExpression(parent));
}

function isOfField({ key, target }: Access, field: FieldInFlow): boolean {
  return key === field.key && target.has(field.instance);
}

function isWithin({ target }: Access, level: ValueSet): boolean {
  return level.values.some((value) => target.has(value));
}

/** An array counts as read only when a cell is, so `grid[row][column] = value` is not a read. */
export function readsField(access: Access, field: FieldInFlow): boolean {
  if (access.kind !== "read" || isThrownAway(access)) return false;
  const rows = field.levels.at(-2);
  return rows ? isItemKey(access.key) && isWithin(access, rows) : isOfField(access, field);
}

/** Whether the access assigns to the field, or changes the array, map or object that the field holds. */
export function writesField(access: Access, field: FieldInFlow): boolean {
  if (access.kind !== "write") return false;
  const containers = field.levels.slice(0, Math.max(1, field.levels.length - 1));
  return isOfField(access, field) || containers.some((level) => isWithin(access, level));
}
