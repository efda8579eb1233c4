import type { MemberState } from "../model/inspection.js";
import { exportingsIn } from "./commonjs.js";
import { ts } from "./compiler.js";
import {
  declarationsOf,
  hasModifier,
  initialValueOf,
  nameOf,
  unwrap,
  type Declaration,
} from "./declarations.js";

export interface WrongExport {
  kind: NonNullable<MemberState["wrongExport"]>;
  /** The export that has to change. */
  node: ts.Node;
}

function defaultValueOf(statement: ts.Statement): ts.Node | undefined {
  const whole = exportingsIn(statement).find(({ name }) => name === undefined)?.value;
  if (whole) return ts.isObjectLiteralExpression(whole) ? undefined : whole;
  if (ts.isExportAssignment(statement))
    return statement.isExportEquals ? undefined : unwrap(statement.expression);
  const canBeDefault = ts.isClassDeclaration(statement) || ts.isFunctionDeclaration(statement);
  return canBeDefault && hasModifier(statement, ts.ModifierFlags.Default) ? statement : undefined;
}

function kindOf(node: ts.Node): "class" | "function" | undefined {
  const value = initialValueOf(node) ?? node;
  if (ts.isClassLike(value)) return "class";
  return ts.isFunctionLike(value) ? "function" : undefined;
}

/** An unnamed class or function is taken for the expected one, unless the file has another of that name. */
function isMeant(value: ts.Node, expected: Declaration): boolean {
  if (ts.isIdentifier(value)) return value.text === expected.name;
  if (ts.isObjectLiteralExpression(value))
    return value.properties.some((each) => nameOf(each) === expected.name);
  if (!ts.isClassLike(value) && !ts.isFunctionLike(value)) return false;
  if (value.name) return value.name.getText() === expected.name;
  const isDeclared = declarationsOf(value.getSourceFile()).some(({ symbol }) => symbol === expected.name);
  return !isDeclared && kindOf(value) === kindOf(expected.node);
}

/** Finds an export of `expected` that a test cannot import by that name. */
export function wrongExportOf(file: ts.SourceFile, expected: Declaration): WrongExport | undefined {
  const specifiers = file.statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause }) =>
      exportClause && ts.isNamedExports(exportClause) ? exportClause.elements : [],
    );
  // `export type { Queue }` satisfies the compiler, but gives a test nothing to run.
  const asType = specifiers.find(
    (each) => each.name.text === expected.name && ts.isTypeOnlyExportDeclaration(each),
  );
  if (asType) return { kind: "type-only", node: asType };
  const renamed = specifiers.find(({ propertyName }) => propertyName?.text === expected.name);
  if (renamed) return { kind: renamed.name.text === "default" ? "default" : "renamed", node: renamed };
  const node = file.statements.map(defaultValueOf).find((value) => value && isMeant(value, expected));
  return node && { kind: "default", node };
}
