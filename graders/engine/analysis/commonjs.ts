// Reads `require` and `module.exports` from the syntax, since the compiler understands them only in JavaScript.
import { ts } from "./compiler.js";

export const DEFAULT_EXPORT: string = "default";

/** One name that a CommonJS file exports. All of `module.exports` counts as the default export. */
export interface CommonJsExport {
  name: string;
  /** The assignment, or the property of an exported object. */
  node: ts.BinaryExpression | ts.ObjectLiteralElementLike;
  /** An expression, or the method itself. */
  value: ts.Node;
}

function isNamed(node: ts.Node, name: string): boolean {
  return ts.isIdentifier(node) && node.text === name;
}

function keyOf(node: ts.Node): string | undefined {
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  const key = ts.isElementAccessExpression(node) ? node.argumentExpression : undefined;
  return key && ts.isStringLiteralLike(key) ? key.text : undefined;
}

function isModuleExports(node: ts.Node): boolean {
  return keyOf(node) === "exports" && isNamed((node as ts.AccessExpression).expression, "module");
}

function isExportsObject(node: ts.Node): boolean {
  return isModuleExports(node) || isNamed(node, "exports");
}

export function isPlainAssignment(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

/** The `value` of `a = b = value`. */
export function assignedValue(node: ts.Expression): ts.Expression {
  while (isPlainAssignment(node)) node = node.right;
  return node;
}

/** The path in `require("./path")`. */
export function requiredPath(node: ts.Node): ts.StringLiteralLike | undefined {
  const [path] = ts.isCallExpression(node) && isNamed(node.expression, "require") ? node.arguments : [];
  return path && ts.isStringLiteralLike(path) ? path : undefined;
}

/** The path in `require("./path")` or `require("./path").name`. */
export function requiredBy(value: ts.Node | undefined): ts.StringLiteralLike | undefined {
  while (value && ts.isPropertyAccessExpression(value)) value = value.expression;
  return value && requiredPath(value);
}

/** What a node gives to the exports: `exports.name = value`, `module.exports = value` or `Object.assign(exports, value)`. */
export interface Exporting {
  node: ts.BinaryExpression | ts.CallExpression;
  /** Undefined where the value is the whole of the exports, or is merged into them. */
  name?: string;
  value: ts.Expression;
}

function exportingBy(node: ts.Node): Exporting | undefined {
  if (ts.isCallExpression(node)) {
    const [target, value] = node.arguments;
    const isMerge = target && isExportsObject(target) && node.expression.getText() === "Object.assign";
    return isMerge && value ? { node, value } : undefined;
  }
  if (!isPlainAssignment(node)) return undefined;
  const value = assignedValue(node);
  if (isModuleExports(node.left)) return { node, value };
  const name = keyOf(node.left);
  const isPart = name !== undefined && isExportsObject((node.left as ts.AccessExpression).expression);
  return isPart ? { node, name, value } : undefined;
}

/** All that a file or a statement exports while it is loaded, in order. */
export function exportingsIn(root: ts.Node): Exporting[] {
  const found: Exporting[] = [];
  const pending = [root];
  for (const node of pending) {
    const exporting = exportingBy(node);
    if (exporting) found.push(exporting);
    if (!ts.isFunctionLike(node) && !ts.isClassLike(node))
      node.forEachChild((child) => void pending.push(child));
  }
  return found.sort((a, b) => a.node.pos - b.node.pos);
}

/** The object that is written here, or that a top-level variable of this name starts with. */
function objectBehind(value: ts.Expression): ts.ObjectLiteralExpression | undefined {
  const variables = ts.isIdentifier(value)
    ? value
        .getSourceFile()
        .statements.filter(ts.isVariableStatement)
        .flatMap(({ declarationList }) => declarationList.declarations)
    : [];
  const object = variables.find(({ name }) => isNamed(name, value.getText()))?.initializer ?? value;
  return ts.isObjectLiteralExpression(object) ? object : undefined;
}

function exportOfProperty(node: ts.ObjectLiteralElementLike): CommonJsExport[] {
  if (!node.name || !(ts.isIdentifier(node.name) || ts.isStringLiteral(node.name))) return [];
  const value = ts.isPropertyAssignment(node) ? node.initializer : node;
  return [{ name: node.name.text, node, value: ts.isShorthandPropertyAssignment(node) ? node.name : value }];
}

const exportsByFile = new WeakMap<ts.SourceFile, CommonJsExport[]>();

export function commonJsExports(file: ts.SourceFile): CommonJsExport[] {
  const found =
    exportsByFile.get(file) ??
    (file.text.includes("exports") ? exportingsIn(file) : []).flatMap(({ node, name, value }) => {
      const object = name === undefined ? objectBehind(value) : undefined;
      const parts = object?.properties.flatMap(exportOfProperty) ?? [];
      if (ts.isCallExpression(node) || object === value) return parts;
      return [{ name: name ?? DEFAULT_EXPORT, node, value }, ...parts];
    });
  exportsByFile.set(file, found);
  return found;
}

/** Whether the file may export names that cannot be read from its text. */
export function mayGainExports(file: ts.SourceFile): boolean {
  if (/\bexports\[|\(\s*(module\.)?exports\s*,/.test(file.text)) return true;
  return exportingsIn(file).some(
    ({ name, value }) =>
      name === undefined &&
      !ts.isFunctionLike(value) &&
      !(ts.isObjectLiteralExpression(value) && value.properties.every((each) => exportOfProperty(each)[0])),
  );
}
