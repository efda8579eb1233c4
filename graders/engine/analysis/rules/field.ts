import { ts } from "ts-morph";
import type { Problem } from "../../model/item.js";
import type { UseOf } from "../../model/rule-options.js";
import { listOf, shorten } from "../../model/wording.js";
import { nameOf } from "../declarations.js";
import { statedLength } from "./array-size.js";
import type { Codebase } from "./codebase.js";
import { fieldsOf, type Field } from "./fields.js";
import type { Access } from "./flow/frame.js";
import { isItemKey } from "./flow/members.js";
import type { Slot } from "./flow/slot.js";
import { isAccess, outermost } from "./flow/syntax.js";
import { isCollection, type Thing } from "./flow/values.js";
import { dimensionsOf, gridOf } from "./grid.js";
import { problemAt, type Rule } from "./rule.js";
import { parsePattern, TypeMatcher } from "./type-pattern.js";

type Use = UseOf<"field">;

const FIELDS_LISTED = 6;

function isThrownAway({ node }: Access): boolean {
  const { parent } = outermost(node);
  return isAccess(node) && (ts.isExpressionStatement(parent) || ts.isVoidExpression(parent));
}

/** For an array, reading means reading a cell: `grid[row][column] = value` only writes. */
function missingUses(
  accesses: readonly Access[],
  instance: Thing,
  key: string,
  levels: readonly Slot[],
): string[] {
  const isField = (access: Access): boolean => access.key === key && access.target.has(instance);
  const isIn = (level: Slot | undefined, { key: item, target }: Access): boolean =>
    isItemKey(item) && (level?.values ?? []).some((value) => isCollection(value) && target.has(value));
  const rows = levels.at(-2);
  const isRead = (access: Access): boolean =>
    access.kind === "read" && !isThrownAway(access) && (rows ? isIn(rows, access) : isField(access));
  const isWrite = (access: Access): boolean =>
    access.kind === "write" &&
    (isField(access) ||
      (rows
        ? levels.slice(0, -1).some((level) => isIn(level, access))
        : levels[0]?.values.some((value) => access.target.has(value)) === true));
  return [...(accesses.some(isRead) ? [] : ["reads"]), ...(accesses.some(isWrite) ? [] : ["writes"])];
}

function sizeProblems(size: readonly number[], key: string, levels: readonly Slot[]): Problem[] {
  return size.flatMap((wanted, depth) =>
    (levels[depth]?.values ?? []).filter(isCollection).flatMap((array) => {
      const length = statedLength(array) ?? wanted;
      if (length === wanted || !array.origin) return [];
      return [
        problemAt(array.origin.node, `This array of ${key} has length ${length}, where ${wanted} is wanted.`),
      ];
    }),
  );
}

function problemsOf(field: Field, use: Use, code: Codebase): Problem[] {
  const key = nameOf(field) ?? "";
  const { instance } = code.classNamed(use.in);
  const frames = (use.usedBy ?? []).flatMap((method) => code.reachedFrom(method));
  const dimensions = dimensionsOf(code.checker.getTypeAtLocation(field), code.checker);
  const { levels } = gridOf(instance.field(key), field, dimensions, code.flow);
  const problems = sizeProblems(use.size ?? [], key, levels);
  const missing = missingUses(
    frames.flatMap(({ accesses }) => accesses),
    instance,
    key,
    levels,
  );
  if (!use.usedBy || missing.length === 0) return problems;
  const what = dimensions > 0 ? `the items of ${key}` : key;
  return [
    ...problems,
    problemAt(field, `No code that ${listOf(use.usedBy, "or")} can run ${listOf(missing, "or")} ${what}.`),
  ];
}

function describeFields(fields: readonly Field[], { checker }: Codebase): string {
  const typed = fields.map(
    (field) => `${nameOf(field)}: ${shorten(checker.typeToString(checker.getTypeAtLocation(field)), 60)}`,
  );
  return fields.length === 0
    ? ""
    : ` It has ${listOf([...typed.slice(0, FIELDS_LISTED), ...(typed.length > FIELDS_LISTED ? ["more"] : [])])}.`;
}

export const field: Rule<"field"> = {
  title: ({ in: owner, size, type, usedBy }) =>
    `${owner} has a field of type ${type}${size ? ` and size ${size.join(" by ")}` : ""}${usedBy ? `, read and written by ${listOf(usedBy, "or")}` : ""}`,
  advice: ({ type, usedBy }) =>
    `Declare a field with the type written out, as in "private name: ${type} = …"${usedBy ? `. Store the data in it, and let ${listOf(usedBy, "or")} look it up there` : ""}.`,
  check(use, code) {
    const pattern = parsePattern(use.type);
    const matcher = new TypeMatcher(code);
    const fields = fieldsOf(use.in, code);
    const candidates = fields.filter((candidate) =>
      matcher.matches(code.checker.getTypeAtLocation(candidate), pattern),
    );
    const [fewest] = candidates
      .map((candidate) => problemsOf(candidate, use, code))
      .sort((a, b) => a.length - b.length);
    const message = (): string =>
      `${use.in} has no field of type ${use.type}.${describeFields(fields, code)}`;
    return fewest ?? [problemAt(code.need(use.in).declaration.compilerNode, message())];
  },
};
