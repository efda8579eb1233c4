// Writes calls of the work counter into source, in any of its languages. Every line keeps its number.
import MagicString from "magic-string";
import type { Files } from "../model/files.js";
import { isDeclarationFile, isScript } from "../model/languages.js";
import { CALLS_BACK, COSTS } from "../model/built-in-costs.js";
import { WORK_PROBE, type CountedSource, type WorkSite } from "../model/work.js";
import { ts } from "./compiler.js";

const COPIES_ELEMENTS = /^(Weak)?(Set|Map)$/;
const MAKES_ELEMENTS = /^((Big)?(Int|Uint|Float)\d+(Clamped)?)?Array$/;
const COPY = "the copy made by ...";
const CALLS_INDIRECTLY = ["call", "apply", "bind"];

/** Whether an array or object literal is really a pattern, as in `[first, ...rest] = list`. */
function isAssignedTo(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent))
    return parent.left === node && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  const isPart =
    ts.isArrayLiteralExpression(parent) ||
    ts.isObjectLiteralExpression(parent) ||
    ts.isSpreadElement(parent) ||
    (ts.isPropertyAssignment(parent) && parent.initializer === node);
  return isPart && isAssignedTo(parent);
}

/** The variables that get the rest of an array or object in these patterns, each with the probe that counts it. */
function restsIn(name: ts.BindingName): [probe: string, name: string][] {
  if (ts.isIdentifier(name)) return [];
  const probe = ts.isArrayBindingPattern(name) ? "elements" : "properties";
  return (name.elements as readonly ts.Node[])
    .filter(ts.isBindingElement)
    .flatMap((element) =>
      element.dotDotDotToken && ts.isIdentifier(element.name)
        ? [[probe, element.name.text]]
        : restsIn(element.name),
    );
}

/** The names under which the file keeps a built-in, as in `const { keys } = Object`. */
function aliasesIn(file: ts.SourceFile): Set<string> {
  const aliases = new Set(["structuredClone"]);
  const visit = (node: ts.Node): void => {
    if ((ts.isVariableDeclaration(node) || ts.isBindingElement(node)) && ts.isIdentifier(node.name)) {
      const { initializer } = node;
      const member = ts.isBindingElement(node)
        ? (node.propertyName ?? node.name)
        : initializer && ts.isPropertyAccessExpression(initializer) && initializer.name;
      if (member && ts.isIdentifier(member) && COSTS.has(member.text)) aliases.add(node.name.text);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return aliases;
}

class Counting {
  readonly output: MagicString;
  readonly #aliases: Set<string>;

  constructor(
    private readonly file: ts.SourceFile,
    private readonly sites: WorkSite[],
  ) {
    this.output = new MagicString(file.text);
    this.#aliases = aliasesIn(file);
  }

  /** It goes outermost first, so that what is written around a node encloses what is written inside it. */
  visit(node: ts.Node): void {
    if (ts.isIterationStatement(node, false)) this.#loop(node);
    else if (ts.isFunctionLike(node) && "body" in node && node.body) this.#function(node, node.body);
    else if (ts.isCallExpression(node) || ts.isNewExpression(node)) this.#call(node);
    else if (ts.isSpreadElement(node) || ts.isSpreadAssignment(node)) this.#spread(node);
    else if (ts.isVariableDeclaration(node) && node.initializer) this.#declaration(node, node.initializer);
    // A variable of such a name could take the counter's place.
    else if (ts.isIdentifier(node) && node.text.startsWith(WORK_PROBE))
      this.output.update(node.getStart(), node.end, node.text.replace(WORK_PROBE, `${WORK_PROBE}_`));
    ts.forEachChild(node, (child) => this.visit(child));
  }

  #site(node: ts.Node, what: string): number {
    const line = this.file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    return this.sites.push({ file: this.file.fileName, line, what }) - 1;
  }

  #surround(node: ts.Node, before: string, after: string): void {
    if (node.getStart() < node.end)
      this.output.appendRight(node.getStart(), before).prependLeft(node.end, after);
  }

  #wrap(node: ts.Node, probe: string, site: number, more: string = ""): void {
    this.#surround(node, ` ${WORK_PROBE}.${probe}(${site},`, `${more})`);
  }

  #loop(loop: ts.IterationStatement): void {
    this.#surround(loop.statement, `{${WORK_PROBE}.step(${this.#site(loop, "the loop")});`, "}");
  }

  #function(node: ts.SignatureDeclaration, body: ts.Node): void {
    const site = this.#site(node, "the calls of the function");
    const rests = node.parameters.flatMap(({ name }) => restsIn(name));
    const counts = [
      `step(${site})`,
      ...rests.map(([probe, name]) => `${probe}(${this.#site(node, COPY)},${name})`),
    ]
      .map((call) => `${WORK_PROBE}.${call}`)
      .join();
    if (!ts.isBlock(body)) return this.#surround(body, `(${counts},`, ")");
    const code = body.statements.findIndex(
      (each) => !ts.isExpressionStatement(each) || !ts.isStringLiteral(each.expression),
    );
    const lastDirective = body.statements[(code < 0 ? body.statements.length : code) - 1];
    if (body.getStart() < body.end)
      this.output.appendLeft(lastDirective?.end ?? body.getStart() + 1, `;${counts};`);
  }

  #call(call: ts.CallExpression | ts.NewExpression): void {
    let callee: ts.Expression = call.expression;
    while (ts.isNonNullExpression(callee)) callee = callee.expression;
    const [first] = call.arguments ?? [];
    if (ts.isDecorator(call.parent)) return;
    if (ts.isIdentifier(callee)) {
      const name = callee.text;
      if (MAKES_ELEMENTS.test(name)) this.#wrap(call, "elements", this.#site(call, `new ${name}`));
      else if (COPIES_ELEMENTS.test(name) && first && !ts.isSpreadElement(first))
        this.#wrap(first, "elements", this.#site(call, `new ${name}`));
      else if (this.#aliases.has(name) && ts.isCallExpression(call))
        this.#wrap(callee, "callee", this.#site(call, name));
    } else if (
      ts.isCallExpression(call) &&
      (ts.isPropertyAccessExpression(callee) || ts.isElementAccessExpression(callee))
    ) {
      this.#method(callee, first);
    }
  }

  #method(
    member: ts.PropertyAccessExpression | ts.ElementAccessExpression,
    first: ts.Expression | undefined,
  ): void {
    const name = ts.isPropertyAccessExpression(member) ? member.name.text : undefined;
    if (name !== undefined && !COSTS.has(name) && !CALLS_INDIRECTLY.includes(name)) return;
    if (name !== undefined && CALLS_BACK.includes(name) && first && ts.isFunctionLike(first)) return;
    const site = this.#site(ts.isPropertyAccessExpression(member) ? member.name : member, name ?? "the call");
    if (member.expression.kind === ts.SyntaxKind.SuperKeyword)
      return this.#surround(member, ` ${WORK_PROBE}.callee(${site},`, ")?.bind(this)");
    // The brackets end an optional chain, so the rest of it needs a question mark of its own.
    const endsChain = ts.isOptionalChain(member) && !member.questionDotToken;
    if (endsChain)
      this.output.appendLeft(
        name === undefined ? member.expression.end : (member as ts.PropertyAccessExpression).name.pos - 1,
        name === undefined ? "?." : "?",
      );
    this.#wrap(member.expression, "holder", site, name === undefined ? "" : `,"${name}"`);
  }

  #spread(spread: ts.SpreadElement | ts.SpreadAssignment): void {
    const probe = ts.isSpreadElement(spread) ? "elements" : "properties";
    const { parent } = spread;
    const isPattern = !ts.isCallOrNewExpression(parent) && isAssignedTo(parent);
    const whole = parent.parent;
    const copied = isPattern ? ts.isBinaryExpression(whole) && whole.right : spread.expression;
    if (copied) this.#wrap(copied, probe, this.#site(spread, COPY));
  }

  #declaration({ name }: ts.VariableDeclaration, value: ts.Expression): void {
    const hasRest =
      !ts.isIdentifier(name) &&
      name.elements.some((each) => ts.isBindingElement(each) && each.dotDotDotToken);
    if (hasRest)
      this.#wrap(value, ts.isArrayBindingPattern(name) ? "elements" : "properties", this.#site(name, COPY));
  }
}

function counted(path: string, text: string, sites: WorkSite[]): string {
  if (!isScript(path) || isDeclarationFile(path)) return text;
  try {
    const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
    const counting = new Counting(file, sites);
    counting.visit(file);
    return counting.output.toString();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return `throw new Error("This file is nested too deeply for its work to be counted.");`;
  }
}

export function countWork(source: Files): CountedSource {
  const sites: WorkSite[] = [];
  const paths = Object.keys(source).sort();
  return {
    files: Object.fromEntries(paths.map((path) => [path, counted(path, source[path] ?? "", sites)])),
    sites,
  };
}
