// Hides a global by declaring its name at the top of the file, which is safer than relying on an analysis of scopes.
import type { Node, Pattern, Program } from "estree";
import { LANGUAGE_GLOBALS, FRESH_GLOBALS, WRAPPER_PARAMETERS } from "../globals.js";
import { GUARD_NAME } from "../protocol.js";
import { refusalOf } from "../refusal.js";
import { UNCOUNTED, Unloadable, type Rewriting } from "./rewriting.js";
import { walk } from "./syntax.js";

const GLOBAL_OBJECTS = ["globalThis", "global"];
/** Every name that can resolve in the tests' context without a declaration. */
const RESOLVABLE = new Set([
  ...Object.getOwnPropertyNames(globalThis),
  ...Object.getOwnPropertyNames(Object.prototype),
  ...WRAPPER_PARAMETERS,
]);
/** Vite rewrites uses of an import by its own guess at scopes, and a `var` keeps a parameter's value. */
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
  throw new Unloadable({ ...refusalOf(what), location: rewriting.locate(node) });
}

function hasOwnScope({ type }: Node): boolean {
  return type.includes("Function") || type === "StaticBlock";
}

function topLevelNames(rewriting: Rewriting, program: Program): Set<string> {
  const names = new Set(program.body.flatMap(declaredBy));
  walk(program, (node) => {
    if (node.type === "ImportDeclaration" || (node.type === "VariableDeclaration" && node.kind === "var")) {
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

function standIn(name: string, role: "source" | "test"): string | undefined {
  if (GLOBAL_OBJECTS.includes(name)) return `${GUARD_NAME}.globalObject("${role}")`;
  if (!FRESH_GLOBALS.some((each) => each === name)) return `${GUARD_NAME}.forbidden("${name}")`;
  return role === "source" ? `${GUARD_NAME}.sourceGlobals.${name}` : undefined;
}

/** Vitest and the guards keep their own globals and variables under these names. */
export function refuseReservedNames(rewriting: Rewriting): void {
  walk(rewriting.program, (node) => {
    if (node.type === "Identifier" && RESERVED.test(node.name))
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
    } else if (node.type === "MetaProperty" && node.meta.name === "import") {
      output.update(node.start, node.end, `${GUARD_NAME}.forbidden("import" + ".meta")`);
    }
  });
  const open = new Set([...topLevelNames(rewriting, program), ...LANGUAGE_GLOBALS, ...allowed]);
  for (const name of used) {
    const value = RESOLVABLE.has(name) && !open.has(name) ? standIn(name, role) : undefined;
    if (value !== undefined) output.prepend(`${UNCOUNTED}let ${name}=${value};\n`);
  }
}
