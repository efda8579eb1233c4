import type { AuditPlan, Change } from "../../model/audit.js";
import type { Edit } from "../../model/edits.js";
import { InputError } from "../../model/errors.js";
import { sourceOf, type Files } from "../../model/files.js";
import { differingPaths } from "../../model/differing-paths.js";
import type { Material } from "../../model/material.js";
import { exportingsIn, requiredPath } from "../commonjs.js";
import { ts } from "../compiler.js";
import { declarationsOf, isDirective, parse } from "../declarations.js";
import { applyEdits, EditFinder } from "../edits.js";
import { declarationsOfTemplate } from "../parsed-template.js";
import { openProject, settingsOf, type ReferenceMaterial } from "../project.js";
import { applySplices, spanOf } from "../splice.js";
import { sourceFilesOf } from "../source-files.js";
import { pathOf } from "../symbols.js";
import { TokenizedFile } from "../tokens.js";
import { conditions, operands } from "./conditions.js";
import { constants } from "./constants.js";
import { copies } from "./copies.js";
import { describeChange } from "./describe-change.js";
import { memberUses } from "./member-uses.js";
import type { Mutator } from "./mutator.js";
import { boundaries, methods, operators } from "./operators.js";
import { statements } from "./statements.js";

export type AuditMaterial = ReferenceMaterial & Pick<Material, "template">;

export const MUTATORS: readonly Mutator[] = [
  operators,
  boundaries,
  methods,
  constants,
  conditions,
  operands,
  statements,
  copies,
];

/** The nodes that may be mutated. Types, imports and code that students are given are left out. */
export function changeableNodes(file: ts.SourceFile, given: readonly string[]): ts.Node[] {
  if (file.isDeclarationFile || given.includes(pathOf(file))) return [];
  const kept = new Set<ts.Node>(
    declarationsOf(file).flatMap(({ symbol, node }) => (given.includes(symbol) ? node : [])),
  );
  const nodes: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    if (kept.has(node) || ts.isTypeNode(node) || ts.isImportDeclaration(node) || ts.isExportDeclaration(node))
      return;
    if (requiredPath(node) || isDirective(node)) return;
    // Without its exports a file fails every test, which says nothing about the tests.
    if (!(ts.isExpressionStatement(node) && exportingsIn(node).length > 0)) nodes.push(node);
    node.forEachChild(visit);
  };
  file.forEachChild(visit);
  return nodes;
}

function changesIn(
  file: ts.SourceFile,
  nodes: readonly ts.Node[],
  checker: ts.TypeChecker,
  finder: EditFinder,
): Change[] {
  return nodes.flatMap((node) =>
    MUTATORS.flatMap((mutator) =>
      mutator.replacements(node, checker).map((text) => {
        const change = { path: pathOf(file), ...spanOf(node), text };
        return {
          mutator: mutator.name,
          file: change.path,
          line: finder.lineOf(change),
          text: applySplices(file.text, [change]),
          edit: describeChange(finder, change),
        };
      }),
    ),
  );
}

/** Equal for two versions of a file that differ only in formatting. */
function identityOf(file: string, text: string): string {
  return `${file}\n${new TokenizedFile(parse(file, text)).normalised()}`;
}

/** A waiver is matched by the code that it produces, so it may quote more or less than the report did. */
function resolveWaiver(
  waiver: Edit,
  source: Files,
  identities: readonly string[],
): AuditPlan["waived"][number] {
  try {
    const edited = applyEdits(source, [waiver]);
    const [file = ""] = differingPaths(source, edited);
    const change = identities.indexOf(identityOf(file, edited[file] ?? ""));
    return change >= 0 ? { change } : { stale: "The audit makes no such change." };
  } catch (error) {
    if (error instanceof InputError) return { stale: error.message };
    throw error;
  }
}

/** Every distinct small change to the reference, and which of them each waiver names. */
export function planAudit(material: AuditMaterial, waivers: readonly Edit[]): AuditPlan {
  const source = sourceOf(material.reference);
  const project = openProject(source, settingsOf(material));
  const checker = project.getTypeChecker().compilerObject;
  const given = [...material.assignment.given, ...material.assignment.template.keep];
  const finder = new EditFinder(source);
  const changes = new Map<string, Change>();
  for (const { compilerNode: file } of sourceFilesOf(project)) {
    const unchanged = identityOf(pathOf(file), file.text);
    for (const change of changesIn(file, changeableNodes(file, given), checker, finder)) {
      const identity = identityOf(change.file, change.text);
      if (identity !== unchanged && !changes.has(identity)) changes.set(identity, change);
    }
  }
  const identities = [...changes.keys()];
  const files = sourceFilesOf(project).map(({ compilerNode }) => compilerNode);
  const handedOut = new Set(declarationsOfTemplate(material.template).map(({ symbol }) => symbol));
  return {
    changes: [...changes.values()],
    members: memberUses(files, checker, handedOut),
    waived: waivers.map((waiver) => resolveWaiver(waiver, source, identities)),
  };
}
