import { ts } from "ts-morph";
import type { Problem } from "../../model/item.js";
import type { UseOf } from "../../model/rule-options.js";
import { listOf, shorten } from "../../model/wording.js";
import { nameOf, nodesOf } from "../declarations.js";
import { statedLength } from "./array-size.js";
import type { Codebase } from "./codebase.js";
import { duplicateNameProblems } from "./duplicate-names.js";
import { readsField, writesField, type FieldInFlow } from "./field-use.js";
import { fieldsOf, type Field } from "./fields.js";
import { isCollection } from "./flow/values.js";
import { dimensionsOf, gridOf } from "./grid.js";
import { problemAt, type Rule } from "./rule.js";
import { parsePattern, TypeMatcher } from "./type-pattern.js";

type Use = UseOf<"field">;

const FIELDS_LISTED = 6;

function sizeProblems(size: readonly number[], { key, levels }: FieldInFlow, { flow }: Codebase): Problem[] {
  return size.flatMap((wanted, depth) =>
    (levels[depth]?.values ?? []).filter(isCollection).flatMap((array) => {
      const length = statedLength(array, flow) ?? wanted;
      if (length === wanted || !array.origin) return [];
      return [
        problemAt(array.origin.node, `This array of ${key} has length ${length}, where ${wanted} is wanted.`),
      ];
    }),
  );
}

function useProblems(node: Field, usedBy: readonly string[], field: FieldInFlow, code: Codebase): Problem[] {
  const accesses = usedBy.flatMap((method) => code.reachedFrom(method)).flatMap((frame) => frame.accesses);
  const missing = [
    ...(accesses.some((access) => readsField(access, field)) ? [] : ["reads"]),
    ...(accesses.some((access) => writesField(access, field)) ? [] : ["writes"]),
  ];
  if (missing.length === 0) return [];
  const what = field.levels.length > 1 ? `the items of ${field.key}` : field.key;
  return [problemAt(node, `No code that ${listOf(usedBy, "or")} can run ${listOf(missing, "or")} ${what}.`)];
}

function problemsOf(node: Field, { in: owner, size = [], usedBy }: Use, code: Codebase): Problem[] {
  const key = nameOf(node) ?? "";
  const { instance } = code.classNamed(owner);
  const dimensions = dimensionsOf(code.checker.getTypeAtLocation(node), code.checker);
  const field = { instance, key, levels: gridOf(instance.field(key), node, dimensions, code.flow).levels };
  return [...sizeProblems(size, field, code), ...(usedBy ? useProblems(node, usedBy, field, code) : [])];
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
    if (fewest) return fewest;
    const message = `${use.in} has no field of type ${use.type}.${describeFields(fields, code)}`;
    const names = new Set(
      nodesOf(pattern)
        .filter(ts.isIdentifier)
        .map(({ text }) => text),
    );
    return [
      problemAt(code.need(use.in).declaration.compilerNode, message),
      ...[...names].flatMap((name) => duplicateNameProblems(name, code)),
    ];
  },
};
