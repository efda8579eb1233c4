import { groupBy } from "../../model/group-by.js";
import type { Problem } from "../../model/item.js";
import type { UseOf } from "../../model/rule-options.js";
import { listOf, shorten } from "../../model/wording.js";
import { ts } from "../compiler.js";
import { isPublicMember, nameOf, nodesOf } from "../declarations.js";
import { isStub } from "../symbols.js";
import { statedLength } from "./array-size.js";
import type { Codebase } from "./codebase.js";
import { duplicateNameProblems } from "./duplicate-names.js";
import { readsField, writesField, type FieldInFlow } from "./field-use.js";
import { assignedFieldsOf, fieldsOf, typeOfField, type Field } from "./fields.js";
import { isCollection } from "./flow/values.js";
import { dimensionsOf, gridOf } from "./grid.js";
import { problemAt, type Rule } from "./rule.js";
import { ownCode } from "./scope.js";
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

/** The public methods of a class, including those that the student has added, but not its stubs. */
function publicMethodsOf(className: string, code: Codebase): string[] {
  return ownCode(className, code)
    .flatMap((node) => (ts.isClassLike(node) ? [...node.members] : []))
    .filter((member) => isPublicMember(member) && !ts.isConstructorDeclaration(member))
    .map((member) => `${className}.${nameOf(member)}`)
    .filter((symbol) => {
      const found = code.find(symbol);
      return found !== undefined && !isStub(found.definition);
    });
}

function usersInWords(users: readonly string[], owner?: string): string {
  return listOf(
    users.map((user) => (user === owner ? `any public method of ${owner}` : user)),
    "or",
  );
}

function useProblems(node: Field, use: Use, field: FieldInFlow, code: Codebase): Problem[] {
  const isReachedBy = (methods: readonly string[], isUse: typeof readsField): boolean =>
    methods
      .flatMap((method) => code.reachedFrom(method))
      .some(({ accesses }) => accesses.some((access) => isUse(access, field)));
  const { in: owner, usedBy, readBy = usedBy, writtenBy = usedBy } = use;
  const readers = readBy?.flatMap((user) =>
    user === owner && use.readBy ? publicMethodsOf(owner, code) : user,
  );
  const missing = [
    ...(readBy && !isReachedBy(readers ?? [], readsField)
      ? [{ verb: "reads", who: usersInWords(readBy, use.readBy && owner) }]
      : []),
    ...(writtenBy && !isReachedBy(writtenBy, writesField)
      ? [{ verb: "writes", who: usersInWords(writtenBy) }]
      : []),
  ];
  const what = field.levels.length > 1 ? `the items of ${field.key}` : field.key;
  return [...groupBy(missing, ({ who }) => who)].map(([who, uses]) =>
    problemAt(
      node,
      `No code that ${who} can run ${listOf(
        uses.map(({ verb }) => verb),
        "or",
      )} ${what}.`,
    ),
  );
}

function problemsOf(node: Field, use: Use, code: Codebase): Problem[] {
  const { in: owner, size = [] } = use;
  const key = nameOf(node) ?? "";
  const { instance } = code.classNamed(owner);
  const dimensions = dimensionsOf(typeOfField(node, code.checker), code.checker);
  const field = { instance, key, levels: gridOf(instance.field(key), node, dimensions, code.flow).levels };
  return [...sizeProblems(size, field, code), ...useProblems(node, use, field, code)];
}

function describeFields(fields: readonly Field[], { checker }: Codebase): string {
  const typed = fields.map(
    (field) => `${nameOf(field)}: ${shorten(checker.typeToString(typeOfField(field, checker)), 60)}`,
  );
  return fields.length === 0
    ? ""
    : ` It has ${listOf([...typed.slice(0, FIELDS_LISTED), ...(typed.length > FIELDS_LISTED ? ["more"] : [])])}.`;
}

function useInWords({ in: owner, usedBy, readBy, writtenBy }: Use): string {
  if (!readBy && !writtenBy) return usedBy ? `, read and written by ${usersInWords(usedBy)}` : "";
  const [writers, readers] = [writtenBy ?? usedBy, readBy ?? usedBy];
  const parts = [
    writers && `written by ${usersInWords(writers)}`,
    readers && `read by ${usersInWords(readers, readBy && owner)}`,
  ];
  return `, ${parts.filter(Boolean).join(" and ")}`;
}

export const field: Rule<"field"> = {
  title: (use) =>
    `${use.in} has a field of type ${use.type}${use.size ? ` and size ${use.size.join(" by ")}` : ""}${useInWords(use)}`,
  advice: ({ in: owner, type, usedBy, readBy }) => {
    const readers = readBy ?? usedBy;
    return `Declare a field with the type written out, as in "private name: ${type} = …"${readers ? `. Store the data in it, and let ${usersInWords(readers, readBy && owner)} look it up there` : ""}.`;
  },
  check(use, code) {
    const pattern = parsePattern(use.type);
    const matcher = new TypeMatcher(code);
    const fields = [...fieldsOf(use.in, code), ...assignedFieldsOf(use.in, code)];
    const candidates = fields.filter((candidate) =>
      matcher.matches(typeOfField(candidate, code.checker), pattern),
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
