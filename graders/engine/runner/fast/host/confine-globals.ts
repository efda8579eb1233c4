// Hides a global by declaring its name at the top of the file, which is safer than relying on an analysis of scopes.
import type { ImportDeclaration, MemberExpression, Node, Pattern, Program } from "estree";
import { WORK_PROBE } from "../../../model/work.js";
import { LANGUAGE_GLOBALS, FRESH_GLOBALS, WRAPPER_PARAMETERS } from "../globals.js";
import { GUARD_NAME } from "../protocol.js";
import { refusalOf } from "../refusal.js";
import { UNCOUNTED, Unloadable, type Rewriting } from "./rewriting.js";
import { answerScriptGuards } from "./script-guards.js";
import { placed, walk } from "./syntax.js";

const GLOBAL_OBJECTS = ["globalThis", "global"];
/** Every name that can resolve in the tests' context without a declaration. */
const RESOLVABLE = new Set([
  ...Object.getOwnPropertyNames(globalThis),
  ...Object.getOwnPropertyNames(Object.prototype),
  ...WRAPPER_PARAMETERS,
]);
/** Vite rewrites uses of an import by its own guess at scopes, and a `var` keeps the value of a parameter. */
const NEVER_BOUND = new Set([...GLOBAL_OBJECTS, ...WRAPPER_PARAMETERS, "process", "__proto__"]);
const RESERVED = new RegExp(`^(__vi(te|test)?_|${GUARD_NAME})`, "i");

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((each) => namesIn(each.type === "Property" ? each.value : each));
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function declaredBy(node: Node): string[] {
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  if (node.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => namesIn(id));
  if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") return namesIn(node.id);
  return "declaration" in node && node.declaration ? declaredBy(node.declaration as Node) : [];
}

function refuse(rewriting: Rewriting, node: Node, what: string): never {
  throw new Unloadable({ ...refusalOf(what, "Give it another name."), location: rewriting.locate(node) });
}

/** Imports it under another name and declares its own, which hides the global whatever Vite makes of the scopes. */
function importAsConstant({ output }: Rewriting, specifier: ImportDeclaration["specifiers"][number]): void {
  const { name, start, end } = placed(specifier.local);
  const alias = `${GUARD_NAME}Import_${name}`;
  const isShorthand = specifier.type === "ImportSpecifier" && placed(specifier.imported).start === start;
  output.update(start, end, isShorthand ? `${name} as ${alias}` : alias);
  output.prepend(`${UNCOUNTED}const ${name}=${alias};\n`);
}

function hasOwnScope({ type }: Node): boolean {
  return type.includes("Function") || type === "StaticBlock";
}

function topLevelNames(rewriting: Rewriting, program: Program): Set<string> {
  const names = new Set(program.body.flatMap(declaredBy));
  walk(program, (node) => {
    if (node.type === "ImportDeclaration") {
      for (const each of node.specifiers)
        if (NEVER_BOUND.has(each.local.name)) importAsConstant(rewriting, each);
    } else if (node.type === "VariableDeclaration" && node.kind === "var") {
      for (const name of declaredBy(node)) {
        if (NEVER_BOUND.has(name)) refuse(rewriting, node, `declaring the name ${name} here`);
        names.add(name);
      }
    }
    return !hasOwnScope(node);
  });
  return names;
}

/** Vitest wraps a module in a script, where `this` outside every function and field is the real global object. */
function isTopLevelThis(node: Node, ancestors: readonly Node[]): boolean {
  return !ancestors.some((outer, depth) => {
    if (outer.type === "PropertyDefinition") return outer.value === (ancestors[depth + 1] ?? node);
    return hasOwnScope(outer) && outer.type !== "ArrowFunctionExpression";
  });
}

function isForbidden(name: string): boolean {
  return ![...GLOBAL_OBJECTS, ...FRESH_GLOBALS].includes(name);
}

/** The name of a plain variable, or of its `prototype`. */
function ownerName(node: Node): string | undefined {
  const isPrototype = node.type === "MemberExpression" && propertyName(node) === "prototype";
  const owner = isPrototype ? node.object : node;
  return owner.type === "Identifier" ? owner.name : undefined;
}

function propertyName({ property, computed }: MemberExpression): string | undefined {
  return !computed && property.type === "Identifier" ? property.name : undefined;
}

/** Turns two errors that would puzzle a student into refusals: changing a built-in, and `globalThis.process.exit()`. */
function explainFailures(
  { code, program, output }: Rewriting,
  declared: ReadonlySet<string>,
  forbidden: ReadonlySet<string>,
): void {
  walk(program, (node, ancestors) => {
    const parent = ancestors.at(-1);
    if (node.type !== "MemberExpression" || !parent) return;
    const owner = ownerName(node.object) ?? "";
    const property = propertyName(node) ?? "";
    if (declared.has(owner)) return;
    if (parent.type === "AssignmentExpression" && parent.left === node && parent.operator === "=") {
      const { start, end } = placed(node.object);
      const name = code.slice(start, end);
      if (LANGUAGE_GLOBALS.includes(owner) || name === "Date.prototype")
        output.update(start, end, `${GUARD_NAME}.changing(${name},${JSON.stringify(name)})`);
    } else if (GLOBAL_OBJECTS.includes(owner) && forbidden.has(property) && !node.optional) {
      const used =
        parent.type === "MemberExpression"
          ? parent.object
          : parent.type === "CallExpression" && parent.callee;
      if (used === node && !("optional" in parent && parent.optional))
        output.update(
          node.start,
          node.end,
          `(${code.slice(node.start, node.end)}??${GUARD_NAME}.forbidden("${property}"))`,
        );
    }
  });
}

function standIn(name: string, role: "source" | "test"): string | undefined {
  if (GLOBAL_OBJECTS.includes(name)) return `${GUARD_NAME}.globalObject("${role}")`;
  if (isForbidden(name)) return `${GUARD_NAME}.forbidden("${name}")`;
  return role === "source" ? `${GUARD_NAME}.sourceGlobals.${name}` : undefined;
}

/** Vitest and the guards keep their own globals and variables under these names. The work counter exists only for source that was made to count. */
export function refuseReservedNames(rewriting: Rewriting): void {
  walk(rewriting.program, (node) => {
    if (node.type === "Identifier" && RESERVED.test(node.name) && node.name !== WORK_PROBE)
      refuse(rewriting, node, `the name ${node.name}`);
  });
}

/** Leaves a student's file the language, the file run's globals and those that the rubric allows. */
export function confineGlobals(
  rewriting: Rewriting,
  role: "source" | "test",
  allowed: readonly string[],
): void {
  const { program, output } = rewriting;
  const used = new Set<string>();
  walk(program, (node, ancestors) => {
    if (node.type === "Identifier") {
      used.add(node.name);
    } else if (node.type === "ThisExpression" && isTopLevelThis(node, ancestors)) {
      output.update(node.start, node.end, "undefined");
    }
  });
  const declared = topLevelNames(rewriting, program);
  const open = new Set([...declared, ...LANGUAGE_GLOBALS, ...allowed]);
  const closed = [...used].filter((name) => RESOLVABLE.has(name) && !open.has(name));
  for (const name of closed) {
    const value = standIn(name, role);
    if (value !== undefined) output.prepend(`${UNCOUNTED}let ${name}=${value};\n`);
  }
  const forbidden = new Set(closed.filter(isForbidden));
  answerScriptGuards(rewriting, forbidden);
  explainFailures(rewriting, declared, forbidden);
}
