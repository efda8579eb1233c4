import { SOURCE_FOLDER } from "../../model/files.js";
import { requiredBy } from "../commonjs.js";
import { ts } from "../compiler.js";
import { declarationsIn, initialValueOf, nodesOf } from "../declarations.js";
import { commentsAbove, hasTag, wordsOf } from "./comments.js";
import type { Draft } from "./draft.js";
import { writeImport, type Binding } from "./imports.js";
import type { Layout } from "./layout.js";
import { withBindings } from "./source-file.js";

const SUITE_FUNCTIONS = ["describe", "suite"];
const TEST_FUNCTIONS = ["it", "test"];

interface TestCall {
  /** The function at the root of the call, so it is `it` for `it.each(cases)(…)` too. */
  callee: string;
  call: ts.CallExpression;
}

function rootName(callee: ts.Node): string {
  if (ts.isCallExpression(callee) || ts.isPropertyAccessExpression(callee))
    return rootName(callee.expression);
  if (ts.isTaggedTemplateExpression(callee)) return rootName(callee.tag);
  return ts.isIdentifier(callee) ? callee.text : "";
}

/** The outermost suites and tests in a statement, which may be a loop around them. */
function testCallsIn(node: ts.Node): TestCall[] {
  if (ts.isCallExpression(node) && node.arguments[0] && !ts.isObjectLiteralExpression(node.arguments[0])) {
    const callee = rootName(node);
    if ([...SUITE_FUNCTIONS, ...TEST_FUNCTIONS].includes(callee)) return [{ callee, call: node }];
  }
  const calls: TestCall[] = [];
  node.forEachChild((child) => void calls.push(...testCallsIn(child)));
  return calls;
}

function writeName({ arguments: [name] }: ts.CallExpression, layout: Layout): string {
  if (name && ts.isStringLiteral(name)) return name.getText();
  const parts = (name ? nodesOf(name) : []).filter(
    (node) => ts.isTemplateLiteralToken(node) || ts.isStringLiteral(node),
  );
  return layout.string(parts.map(({ text }) => text).join("…") || (name?.getText() ?? ""));
}

function writeTodo(
  { callee, call }: TestCall,
  statement: ts.Statement,
  draft: Draft,
  layout: Layout,
): string {
  const own = commentsAbove(ts.findAncestor(call, ts.isStatement) ?? statement);
  const [first = "write this test.", ...rest] = (own.length > 0 ? own : commentsAbove(statement)).flatMap(
    wordsOf,
  );
  return layout.lines([
    layout.comment([`TODO: ${first.replace(/^TODO:?\s*/, "")}`, ...rest]),
    // Mocha takes a test with no function as one that is still to be written.
    layout.call(draft.choices.imported?.framework === "mocha" ? callee : `${callee}.todo`, [
      writeName(call, layout),
    ]),
  ]);
}

function writeSuite(
  { callee, call }: TestCall,
  statement: ts.Statement,
  draft: Draft,
  layout: Layout,
): string {
  const body = call.arguments.find(
    (value) => ts.isArrowFunction(value) || ts.isFunctionExpression(value),
  )?.body;
  if (!body || !ts.isBlock(body) || testCallsIn(body).length === 0) return "";
  const content = writeTestStatements(body.statements, draft, layout.inner);
  return draft.commented(
    statement,
    `${callee}(${writeName(call, layout)}, () => ${layout.block(content)});`,
    layout,
  );
}

/** Imports of Vitest and of the code under test are kept for the student, except `@internal` names. */
function isReadyForUse(binding: Binding, from: string, draft: Draft): boolean {
  if (from === "vitest") return true;
  const targets = binding.name ? draft.declarationsBehind(binding.name) : [];
  const isHidden = targets.some((target) =>
    hasTag(ts.findAncestor(target, ts.isStatement) ?? target, "internal"),
  );
  return (draft.choices.imported !== undefined || from.includes(`../${SOURCE_FOLDER}`)) && !isHidden;
}

function writeTestStatement(statement: ts.Statement, draft: Draft, layout: Layout): string | undefined {
  if (ts.isImportDeclaration(statement)) {
    const from = statement.moduleSpecifier.getText().slice(1, -1);
    const isWanted = (binding: Binding): boolean =>
      draft.needOf(binding) !== undefined || isReadyForUse(binding, from, draft);
    return writeImport(statement, isWanted, draft, layout);
  }
  const declarations = declarationsIn(statement);
  if (declarations.some((each) => requiredBy(initialValueOf(each)))) return draft.copy(statement);
  const isKept = hasTag(statement, "given") || declarations.some((each) => draft.choices.kept.has(each));
  if (isKept || draft.needOf(...declarations.flatMap(withBindings))) return draft.whole(statement, layout);
  const texts = testCallsIn(statement).map((found) =>
    SUITE_FUNCTIONS.includes(found.callee)
      ? writeSuite(found, statement, draft, layout)
      : writeTodo(found, statement, draft, layout),
  );
  return texts.filter(Boolean).join(`\n\n${layout.indent}`);
}

/** Writes the template's version of these statements from a model test. */
export function writeTestStatements(
  statements: readonly ts.Statement[],
  draft: Draft,
  layout: Layout,
): string {
  return layout.sequence(statements, (statement) => writeTestStatement(statement, draft, layout));
}
