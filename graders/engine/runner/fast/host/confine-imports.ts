import { isBuiltin } from "node:module";
import type { Node } from "estree";
import {
  isTestFile,
  isTestPath,
  OWN_TESTS_FOLDER,
  PRE_TESTS_FOLDER,
  SOURCE_FOLDER,
} from "../../../model/files.js";
import { isRelative } from "../../../system/resolve-import.js";
import { GUARD_NAME } from "../protocol.js";
import type { Violation } from "../../../model/outcome.js";
import { Unloadable, type Rewriting } from "./rewriting.js";
import { replaceUrlImport } from "./script-guards.js";
import { chainOf, placed, walk } from "./syntax.js";

export const NARROW_VITEST = "shipshape:vitest";

export interface ImportRules {
  role: "source" | "test";
  allowed: readonly string[];
  /** The assignment keeps a project's own layout. */
  isImported?: boolean;
  /** The file that a relative import means, and whether it is there. */
  resolve: (specifier: string) => { file: string; exists: boolean };
}

function isAllowedPackage(specifier: string, allowed: readonly string[]): boolean {
  const fullName = (name: string): string => (isBuiltin(name) ? name.replace(/^(node:)?/, "node:") : name);
  const name = fullName(specifier);
  const staysInside = !/[\\?#%]|(^|\/)\.\.?(\/|$)/.test(name);
  return staysInside && allowed.map(fullName).some((each) => name === each || name.startsWith(`${each}/`));
}

function violationOf(
  specifier: string,
  { role, allowed, resolve, isImported }: ImportRules,
): Violation | undefined {
  const refusal = (why: string): Violation => ({
    kind: "refused",
    message: `Refused: importing ${JSON.stringify(specifier)} is not allowed. ${why}`,
  });
  if (!isRelative(specifier)) {
    if (isAllowedPackage(specifier, allowed) || (role === "test" && specifier === "vitest")) return undefined;
    const open = [...(role === "test" ? ["vitest"] : []), ...allowed, "your own files"];
    // The compiler adds this import, so the student will not find it in the file.
    const cause = specifier.endsWith("/jsx-runtime") ? "JSX tags such as <div> need it. " : "";
    return refusal(`${cause}This file may import only ${open.join(", ")}.`);
  }
  const { file, exists } = resolve(specifier);
  const isTestHelper =
    file.startsWith(OWN_TESTS_FOLDER) || (file.startsWith(PRE_TESTS_FOLDER) && !isTestFile(file));
  if (isImported) {
    if (role === "source" && isTestPath(file)) return refusal("Your code may not import a test's files.");
  } else if (!file.startsWith(SOURCE_FOLDER) && !(role === "test" && isTestHelper)) {
    return refusal(
      `This file may import only files in ${SOURCE_FOLDER}${role === "test" ? ` and ${OWN_TESTS_FOLDER}` : ""}.`,
    );
  }
  return exists
    ? undefined
    : { kind: "missing", message: `The import ${JSON.stringify(specifier)} finds no file.` };
}

/** Vitest would move such a call to the top of the file, above the guards. */
function isHoistedMock(node: Node): boolean {
  if (
    node.type !== "MemberExpression" ||
    node.object.type !== "Identifier" ||
    node.property.type !== "Identifier"
  )
    return false;
  return (
    /^(vi|vitest)$/.test(node.object.name) &&
    /^(mock|unmock|hoisted|doMock|doUnmock)$/.test(node.property.name)
  );
}

/** Refuses every import that the assignment does not allow, and gives tests the narrow `vitest`. */
export function confineImports(rewriting: Rewriting, rules: ImportRules): void {
  const { program, output } = rewriting;
  walk(program, (node) => {
    if (isHoistedMock(node)) {
      const message = `Refused: ${chainOf(node).join(".")} is not allowed here, because your tests must run the real code.`;
      const advice = "Pass in a vi.fn(), or use vi.spyOn on an object or on a module from import * as.";
      throw new Unloadable({ kind: "refused", message, advice, location: rewriting.locate(node) });
    }
    if (!("source" in node) || !node.source) return;
    const source = placed(node.source);
    const specifier =
      source.type === "Literal" && typeof source.value === "string" ? source.value : undefined;
    const found: Violation | undefined =
      specifier === undefined
        ? { kind: "refused", message: "Refused: import() is allowed only with a fixed file name." }
        : violationOf(specifier, rules);
    if (!found) {
      // Vitest resolves "vitest" before any plugin can, so the name itself has to change.
      if (specifier === "vitest") output.update(source.start, source.end, JSON.stringify(NARROW_VITEST));
      return;
    }
    if (node.type === "ImportDeclaration" && replaceUrlImport(rewriting, node)) return;
    const violation = { ...found, location: rewriting.locate(node) };
    if (node.type !== "ImportExpression") throw new Unloadable(violation);
    output.update(
      node.start,
      node.start + "import".length,
      `(async()=>${GUARD_NAME}.violation(${JSON.stringify(violation)}))`,
    );
  });
}
