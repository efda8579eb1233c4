import { ts } from "../../compiler.js";
import { closureOf } from "./calls.js";
import { defineClass } from "./classes.js";
import { evaluate } from "./expressions.js";
import type { Frame } from "./frame.js";
import { itemOf, UNDEFINED, type Known } from "./known.js";
import { iterate, keyOf } from "./members.js";
import { areEqual, truthOf } from "./operators.js";
import { assignTo, bind } from "./patterns.js";
import { isFunction, isLoop, parametersOf, type FunctionNode } from "./syntax.js";

function truthIn(frame: Frame, condition: ts.Expression): boolean | undefined {
  return truthOf(frame.flow.constants.valueOf(condition, frame));
}

function declareVariables({ declarations }: ts.VariableDeclarationList, frame: Frame): void {
  for (const node of declarations) {
    const { initializer } = node;
    const known = initializer ? frame.flow.constants.valueOf(initializer, frame) : UNDEFINED;
    const value = initializer ? evaluate(initializer, frame) : frame.newSet();
    bind(node, value, known, frame);
  }
}

function walkIf({ expression, thenStatement, elseStatement }: ts.IfStatement, frame: Frame): boolean {
  const truth = truthIn(frame, expression);
  evaluate(expression, frame);
  const branch = (statement: ts.Statement | undefined): boolean => !statement || walk(statement, frame);
  if (truth !== undefined) return branch(truth ? thenStatement : elseStatement);
  return frame.conditionally(() => [thenStatement, elseStatement].map(branch).includes(true));
}

function walkEach(node: ts.ForInOrOfStatement, frame: Frame): void {
  const source = evaluate(node.expression, frame);
  const item = ts.isForOfStatement(node) ? iterate(source, node, frame) : frame.newSet();
  if (!ts.isVariableDeclarationList(node.initializer)) assignTo(node.initializer, item, undefined, frame);
  else for (const declaration of node.initializer.declarations) bind(declaration, item, undefined, frame);
}

function walkLoop(node: ts.IterationStatement, frame: Frame): boolean {
  const isCounted = ts.isForStatement(node);
  if (isCounted && node.initializer) {
    if (ts.isVariableDeclarationList(node.initializer)) declareVariables(node.initializer, frame);
    else evaluate(node.initializer, frame);
  }
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) walkEach(node, frame);
  const isPlain = ts.isWhileStatement(node) || ts.isDoStatement(node);
  const condition = isCounted ? node.condition : isPlain ? node.expression : undefined;
  const truth = condition ? truthIn(frame, condition) : isCounted || undefined;
  if (condition) evaluate(condition, frame);
  if (truth === false && !ts.isDoStatement(node)) return true;
  frame.loops.push(node);
  const { breaks } = frame;
  walk(node.statement, frame);
  if (isCounted && node.incrementor) evaluate(node.incrementor, frame);
  return truth !== true || frame.breaks > breaks;
}

function walkSwitch({ expression, caseBlock: { clauses } }: ts.SwitchStatement, frame: Frame): boolean {
  const { constants } = frame.flow;
  const known = constants.valueOf(expression, frame);
  const subject = evaluate(expression, frame);
  const matches = clauses.map((clause) => {
    if (ts.isDefaultClause(clause)) return false;
    frame.comparisons.push([subject, evaluate(clause.expression, frame)]);
    return areEqual(known, constants.valueOf(clause.expression, frame));
  });
  const sureMatch = matches.indexOf(true);
  const { breaks } = frame;
  let fallsThrough = false;
  for (const [index, clause] of clauses.entries()) {
    const mayMatch = matches[index] !== false && (sureMatch < 0 || index <= sureMatch);
    const isEntered = ts.isDefaultClause(clause) ? sureMatch < 0 : mayMatch;
    if (isEntered || fallsThrough) fallsThrough = walkAll(clause.statements, frame);
  }
  return fallsThrough || frame.breaks > breaks || (sureMatch < 0 && !clauses.some(ts.isDefaultClause));
}

function walkTry({ tryBlock, catchClause, finallyBlock }: ts.TryStatement, frame: Frame): boolean {
  const ends = [tryBlock, catchClause?.block].map((block) => block !== undefined && walk(block, frame));
  return (!finallyBlock || walk(finallyBlock, frame)) && ends.includes(true);
}

function declareEnum(node: ts.EnumDeclaration, frame: Frame): void {
  const members = frame.make("object", node);
  for (const { name, initializer } of node.members) {
    if (initializer) evaluate(initializer, frame).into(members.field(keyOf(name, frame)));
  }
  frame.assign(frame.flow.names.declaredBy(node), frame.newSet().add(members), undefined);
}

/** Walks the statement if it is a declaration, and returns whether it was. */
function walkDeclaration(node: ts.Node, frame: Frame): boolean {
  const { names } = frame.flow;
  if (ts.isVariableStatement(node)) declareVariables(node.declarationList, frame);
  else if (ts.isClassDeclaration(node))
    frame.assign(names.declaredBy(node), defineClass(node, frame), undefined);
  else if (ts.isEnumDeclaration(node)) declareEnum(node, frame);
  else if (ts.isExportAssignment(node))
    frame.assign(names.variableAt(node), evaluate(node.expression, frame), undefined);
  else if (ts.isModuleBlock(node)) walkAll(node.statements, frame);
  else if (ts.isModuleDeclaration(node) && node.body) walkDeclaration(node.body, frame);
  else return false;
  return true;
}

function walkJump(node: ts.Statement, frame: Frame): boolean {
  if (ts.isBreakStatement(node)) frame.breaks++;
  else if (ts.isThrowStatement(node)) evaluate(node.expression, frame);
  else if (!ts.isReturnStatement(node)) return !ts.isContinueStatement(node);
  else if (node.expression) evaluate(node.expression, frame).into(frame.result);
  return false;
}

function walkLabeled({ statement }: ts.LabeledStatement, frame: Frame): boolean {
  const { breaks } = frame;
  return walk(statement, frame) || frame.breaks > breaks;
}

/** Walks the parts of a statement that can run. Returns whether the code after it can run. */
function walk(node: ts.Statement, frame: Frame): boolean {
  if (ts.isBlock(node)) return walkAll(node.statements, frame);
  if (ts.isIfStatement(node)) return walkIf(node, frame);
  if (isLoop(node)) return frame.conditionally(() => walkLoop(node, frame));
  if (ts.isSwitchStatement(node)) return frame.conditionally(() => walkSwitch(node, frame));
  if (ts.isTryStatement(node)) return frame.conditionally(() => walkTry(node, frame));
  if (ts.isLabeledStatement(node)) return frame.conditionally(() => walkLabeled(node, frame));
  if (!ts.isExpressionStatement(node)) return walkDeclaration(node, frame) || walkJump(node, frame);
  evaluate(node.expression, frame);
  return true;
}

export function walkAll(statements: readonly ts.Statement[], frame: Frame): boolean {
  // Functions are hoisted, so one that is declared after a `return` is still there.
  for (const node of statements) {
    if (!ts.isFunctionDeclaration(node) || !isFunction(node)) continue;
    frame.assign(frame.flow.names.declaredBy(node), frame.newSet().add(closureOf(node, frame)), undefined);
  }
  return statements.every((statement) => walk(statement, frame));
}

/** Binds a function's parameters in its frame, and walks its body. */
export function walkBody(code: FunctionNode | ts.ClassStaticBlockDeclaration, frame: Frame): void {
  const items = frame.knownArguments;
  for (const [index, parameter] of isFunction(code) ? parametersOf(code).entries() : []) {
    const list: Known | undefined = items && { kind: "list", items: items.slice(index) };
    const known = parameter.dotDotDotToken ? list : itemOf(list, 0);
    bind(parameter, frame.parameters[index] ?? frame.newSet(), known, frame);
  }
  if (ts.isBlock(code.body)) walkAll(code.body.statements, frame);
  else evaluate(code.body, frame).into(frame.result);
}
