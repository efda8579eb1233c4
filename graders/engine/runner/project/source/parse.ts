import type { CallExpression, Node, Program } from "estree";
import { parseSync } from "vite";
import { allowsJsx, isTypeScript } from "../../../model/languages.js";
import { shorten } from "../../../model/wording.js";
import { chainOf, placed, positionFinder, walk, type Placed } from "../../fast/host/syntax.js";
import { NO_OUTLINE, type Declaration, type Outline, type Site } from "./outline.js";

type LineOf = (offset: number) => number;

const DECLARER = /^[xf]?(it|test|specify|describe|suite|context)$/;
const SUITE = /^[xf]?(describe|suite|context)$/;
/** These take a table, a condition, fixtures or a hook, and not a test's name. */
const TAKES_NO_NAME =
  /^(each|for|skipIf|runIf|extend|override|scoped|timeout|slow|retries|(before|after|around)(All|Each)?)$/;
const OTHER_CHECK = /^(assert|should$|fail$|expectTypeOf$|(get|find)(All)?By[A-Z])/;
const LOOP = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;
const LONGEST_NAME = 200;

function importedNames({ body }: Program, matches: (module: string, name: string) => boolean): Set<string> {
  const names = body.flatMap((node) =>
    node.type === "ImportDeclaration"
      ? node.specifiers
          .filter((each) =>
            matches(String(node.source.value), "imported" in each ? chainOf(each.imported).join() : ""),
          )
          .map(({ local }) => local.name)
      : [],
  );
  return new Set(names);
}

/** Finds the checks in a piece of code, and in the file's own functions that it calls. */
function checkFinder(program: Program): (node: Node) => Pick<Declaration, "expects" | "checksOtherwise"> {
  const asserts = importedNames(program, (module, name) => /assert/.test(module) || name === "assert");
  const helpers = new Map<string, Node>();
  walk(program, (node) => {
    if (node.type === "FunctionDeclaration" || node.type === "VariableDeclarator")
      helpers.set(chainOf(node.id).join(), node);
  });
  return (start) => {
    const found = { expects: false, checksOtherwise: false };
    const reached = new Set([start]);
    for (const each of reached) {
      walk(each, (node) => {
        if (node.type === "ThrowStatement") found.checksOtherwise = true;
        if (node.type !== "CallExpression" && node.type !== "MemberExpression") return;
        const chain = chainOf(node);
        const [first = ""] = chain;
        if (node.type === "CallExpression" && helpers.has(first)) reached.add(helpers.get(first) as Node);
        if (first === "expect") found.expects ||= chain.length > 2;
        else
          found.checksOtherwise ||=
            asserts.has(first) || chain.some((name) => name === "expect" || OTHER_CHECK.test(name));
      });
    }
    return found;
  };
}

function declarationsIn(program: Program, text: string, lineOf: LineOf): Declaration[] {
  const aliases = importedNames(
    program,
    (module, name) => DECLARER.test(name) || (module === "node:test" && !name),
  );
  const checksIn = checkFinder(program);
  const calls: Node[] = [];
  const declarations: Declaration[] = [];
  const declares = (
    { arguments: [name, ...rest] }: CallExpression,
    [first = "", ...chain]: string[],
  ): boolean => {
    if (TAKES_NO_NAME.test(chain.at(-1) ?? "")) return false;
    if (DECLARER.test(first) || aliases.has(first)) return !chain.includes("mock");
    // What `test.extend` returns can have any name, so a test is also known by its shape: a text, and then a function.
    const hasShape =
      /Literal$/.test(name?.type ?? "") && rest.some(({ type }) => type.endsWith("FunctionExpression"));
    return (
      hasShape &&
      (chain.length === 0 ? /^(it|test)[A-Z]|Test$|It$/.test(first) : DECLARER.test(chain[0] ?? ""))
    );
  };
  walk(program, (node, ancestors) => {
    if (node.type !== "CallExpression") return;
    const [first] = node.arguments;
    const chain = chainOf(node.callee);
    if (!first || /^Spread|FunctionExpression$|^ObjectExpression/.test(first.type) || !declares(node, chain))
      return;
    const name = placed(first);
    const parent = calls.indexOf(ancestors.findLast((each) => calls.includes(each)) as Node);
    const written =
      name.type === "Literal" ? String(name.value) : text.slice(name.start, name.end).replace(/^`|`$/g, "");
    const isSuite = chain.some((each) => SUITE.test(each));
    calls.push(node);
    declarations.push({
      ...{ isSuite, name: shorten(written, LONGEST_NAME), nameStart: name.start, nameEnd: name.end },
      isLiteral:
        !chain.includes("()") &&
        written.length < LONGEST_NAME &&
        (name.type === "Literal" || (name.type === "TemplateLiteral" && name.expressions.length === 0)),
      ...{ line: lineOf(node.start), lastLine: lineOf(node.end), parent: parent < 0 ? undefined : parent },
      mode: chain.includes("todo")
        ? "todo"
        : chain.includes("skip") || chain[0]?.startsWith("x")
          ? "skip"
          : "run",
      ...(isSuite ? { expects: false, checksOtherwise: false } : checksIn(node)),
    });
  });
  return declarations;
}

/** Whether a statement does something when it is reached. A probe must not come before `super()` or a directive. */
function runs(node: Node): boolean {
  if (node.type === "ExportNamedDeclaration")
    return Boolean(node.declaration) && runs(node.declaration as Node);
  if (node.type === "ExportDefaultDeclaration")
    return !/Declaration$|^TS|^Identifier$/.test(node.declaration.type);
  if (node.type === "VariableDeclaration") return node.declarations.some(({ init }) => init);
  if (node.type === "ExpressionStatement")
    return !("directive" in node && node.directive) && !isSuperCall(node.expression);
  return node.type.endsWith("Statement") && !/^(Block|Empty)/.test(node.type);
}

function isSuperCall(node: Node): boolean {
  return node.type === "CallExpression" && node.callee.type === "Super";
}

function sitesIn(program: Program, lineOf: LineOf): Pick<Outline, "statements" | "loops" | "functionBodies"> {
  const found: ReturnType<typeof sitesIn> = { statements: [], loops: [], functionBodies: [] };
  const siteOf = ({ start, end }: Placed, wrap?: Site["wrap"]): Site => ({
    line: lineOf(start),
    start,
    end,
    wrap,
  });
  const before = (node: Node, parent: Node | undefined): Site =>
    siteOf(
      placed(node),
      /^(Program|BlockStatement|SwitchCase|StaticBlock|TSModuleBlock)$/.test(parent?.type ?? "")
        ? undefined
        : "braces",
    );
  walk(program, (node, ancestors) => {
    const parent = ancestors.at(-1);
    if ("declare" in node && node.declare) return false;
    // A label must stay right before its loop, and an export before what it exports.
    const isPart =
      /^(Labeled|Export)/.test(parent?.type ?? "") ||
      (parent?.type.startsWith("For") && node.type === "VariableDeclaration");
    if (!isPart && runs(node)) found.statements.push(before(node, parent));
    if (LOOP.test(node.type) && "body" in node) {
      const depth = ancestors.findLastIndex(({ type }) => type !== "LabeledStatement");
      const body = placed(node.body as Node);
      const inside =
        body.type === "BlockStatement" ? siteOf({ ...body, start: body.start + 1 }) : siteOf(body, "braces");
      found.loops.push({ before: before(ancestors[depth + 1] ?? node, ancestors[depth]), body: inside });
    }
    if (!/^(Arrow)?Function(Declaration|Expression)$/.test(node.type) || !("body" in node) || !node.body)
      return;
    const body = placed(node.body as Node);
    if (body.type === "BlockStatement") {
      const first = body.body.find(runs);
      if (first) found.functionBodies.push(siteOf(placed(first)));
    } else if (lineOf(body.start) > lineOf(node.start)) found.statements.push(siteOf(body, "brackets"));
  });
  return found;
}

export function outlineOf(file: string, text: string): Outline {
  const lang = !isTypeScript(file) ? "jsx" : allowsJsx(file) ? "tsx" : /\.d\.\w+$/.test(file) ? "dts" : "ts";
  const parse = (sourceType: "module" | "commonjs"): ReturnType<typeof parseSync> =>
    parseSync(file, text, { lang, sourceType, preserveParens: false });
  const asModule = parse("module");
  const { program: parsed, errors } = asModule.errors.length > 0 ? parse("commonjs") : asModule;
  const positionOf = positionFinder(text);
  const lineOf: LineOf = (offset) => positionOf(offset)[0];
  const [error] = errors.length > 0 ? asModule.errors : [];
  if (error)
    return {
      ...NO_OUTLINE,
      syntaxError: { message: error.message, line: lineOf(error.labels.at(-1)?.start ?? 0) },
    };
  const program = parsed as unknown as Program;
  const first = program.body.find((node) => !("directive" in node && node.directive));
  // A decorator may stand before the offset that the parser gives its class.
  const decorator = first && /^\s*@/m.exec(text.slice(0, placed(first).start));
  return {
    head: decorator?.index ?? (first ? placed(first).start : 0),
    declarations: declarationsIn(program, text, lineOf),
    ...sitesIn(program, lineOf),
  };
}
