import { ts } from "../../compiler.js";
import { hasModifier, initialValueOf } from "../../declarations.js";
import { itemOf, primitive, UNDEFINED, type Known, type Scope } from "./known.js";
import type { Names } from "./names.js";
import { combine, isComparison, isNullish, reachesRight, truthOf } from "./operators.js";
import {
  isFunction,
  literalValue,
  ownFieldOf,
  parametersOf,
  withoutWrappers,
  type FunctionNode,
} from "./syntax.js";

const { SyntaxKind } = ts;

/** Evaluation gives up after this many syntax nodes, so that no expression is slow to evaluate. */
const MOST_NODES = 200;

const KEYWORDS = new Map<ts.SyntaxKind, Known>([
  [SyntaxKind.TrueKeyword, primitive(true)],
  [SyntaxKind.FalseKeyword, primitive(false)],
  [SyntaxKind.NullKeyword, primitive(null)],
  [SyntaxKind.VoidExpression, UNDEFINED],
  [SyntaxKind.ObjectLiteralExpression, { kind: "object" }],
  [SyntaxKind.ArrayLiteralExpression, { kind: "object" }],
]);

function isFrozen(member: ts.Declaration): boolean {
  if (!ts.isPropertyAssignment(member)) return hasModifier(member, ts.ModifierFlags.Readonly);
  const { parent } = member.parent;
  return ts.isAsExpression(parent) && ts.isConstTypeReference(parent.type);
}

/** Works out the value of an expression where it is certain, which is how dead code is recognised. */
export class ConstantEvaluator {
  #nodesLeft: number = 0;

  /** Calls to `publicCode` are never evaluated, or one faulty method could make its callers look dead. */
  constructor(
    private readonly names: Names,
    private readonly publicCode: ReadonlySet<ts.Node>,
  ) {}

  valueOf(node: ts.Expression, scope: Scope): Known | undefined {
    this.#nodesLeft = MOST_NODES;
    return this.#fold(node, scope);
  }

  argumentsOf(nodes: readonly ts.Expression[], scope: Scope): (Known | undefined)[] | undefined {
    const items = nodes.map((node) => {
      if (!ts.isSpreadElement(node)) return [this.valueOf(node, scope)];
      const list = this.valueOf(node.expression, scope);
      return list?.kind === "list" ? list.items : undefined;
    });
    return items.every((part) => part !== undefined) ? items.flat() : undefined;
  }

  #fold(wrapped: ts.Expression, scope: Scope): Known | undefined {
    if (this.#nodesLeft-- <= 0) return undefined;
    const node = withoutWrappers(wrapped);
    if (ts.isIdentifier(node)) return this.#identifier(node, scope);
    if (node.kind === SyntaxKind.ThisKeyword) return scope.knownSelf;
    if (ts.isBinaryExpression(node)) return this.#binary(node, scope);
    if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node))
      return this.#access(node, scope);
    if (ts.isCallExpression(node)) return this.#call(node, scope);
    if (ts.isNewExpression(node)) return { kind: "object", class: this.#declarationOf(node.expression) };
    if (ts.isTypeOfExpression(node)) {
      const operand = this.#fold(node.expression, scope);
      if (operand?.kind === "primitive") return primitive(typeof operand.value);
      return operand && operand.kind !== "present" ? primitive("object") : undefined;
    }
    if (ts.isPrefixUnaryExpression(node) && node.operator === SyntaxKind.ExclamationToken) {
      const truth = truthOf(this.#fold(node.operand, scope));
      return truth === undefined ? undefined : primitive(!truth);
    }
    if (ts.isConditionalExpression(node)) {
      const truth = truthOf(this.#fold(node.condition, scope));
      return truth === undefined ? undefined : this.#fold(truth ? node.whenTrue : node.whenFalse, scope);
    }
    const literal = literalValue(node);
    return literal === undefined ? KEYWORDS.get(node.kind) : primitive(literal);
  }

  #declarationOf(node: ts.Expression): ts.Node | undefined {
    const name = withoutWrappers(node);
    return ts.isIdentifier(name) ? this.names.variableOf(name)?.declaration : undefined;
  }

  #identifier(name: ts.Identifier, scope: Scope): Known | undefined {
    const variable = this.names.variableOf(name);
    if (!variable) {
      if (name.text === "undefined") return UNDEFINED;
      const isOwnList = name.text === "arguments" && scope.code && !ts.isArrowFunction(scope.code);
      const items = isOwnList ? scope.knownArguments : undefined;
      return items && { kind: "list", items };
    }
    if (variable.changes !== "never") return scope.known.get(variable);
    let around: Scope | undefined = scope;
    while (around && !around.known.has(variable)) around = around.outer;
    return around?.known.get(variable);
  }

  #binary(node: ts.BinaryExpression, scope: Scope): Known | undefined {
    const operator = node.operatorToken.kind;
    const field = isComparison(operator) ? this.#fieldBehind(node.left, scope) : undefined;
    if (field !== undefined && field === this.#fieldBehind(node.right, scope)) {
      return combine(operator, UNDEFINED, () => UNDEFINED);
    }
    const left = this.#fold(node.left, scope);
    if (operator !== SyntaxKind.InstanceOfKeyword)
      return combine(operator, left, () => this.#fold(node.right, scope));
    if (left?.kind === "primitive") return primitive(false);
    const isSame = left?.kind === "object" && left.class && left.class === this.#declarationOf(node.right);
    return isSame ? primitive(true) : undefined;
  }

  /** The `x` of `this.x`, also through a variable such as `given ?? this.x` when `given` is absent. */
  #fieldBehind(node: ts.Expression, scope: Scope): string | undefined {
    const variable = ts.isIdentifier(node) ? this.names.variableOf(node) : undefined;
    if (variable?.changes !== "never" || variable.owner !== scope.code) return ownFieldOf(node);
    const { declaration } = variable;
    if (ts.isParameter(declaration)) {
      const index = declaration.parent.parameters.indexOf(declaration);
      return index >= (scope.knownArguments?.length ?? Infinity)
        ? ownFieldOf(declaration.initializer)
        : undefined;
    }
    const value = initialValueOf(declaration);
    if (!value || !ts.isBinaryExpression(value)) return undefined;
    return reachesRight(value.operatorToken.kind, this.#fold(value.left, scope))
      ? ownFieldOf(value.right)
      : undefined;
  }

  #access(node: ts.AccessExpression, scope: Scope): Known | undefined {
    const target = this.#fold(node.expression, scope);
    if (ts.isOptionalChain(node) && isNullish(target)) return UNDEFINED;
    if (ts.isElementAccessExpression(node)) {
      const key = target && this.#fold(node.argumentExpression, scope);
      return key?.kind === "primitive" ? itemOf(target, key.value) : undefined;
    }
    if (target?.kind === "list") return itemOf(target, node.name.text);
    const member = this.names.fixedMember(node);
    if (!member) return undefined;
    if (ts.isEnumMember(member)) {
      const value = this.names.checker.getConstantValue(member);
      return value === undefined ? undefined : primitive(value);
    }
    const value = ts.isPropertyAssignment(member) ? member.initializer : initialValueOf(member);
    return value && isFrozen(member) ? this.#fold(value, { known: new Map(), outer: scope }) : undefined;
  }

  #call(node: ts.CallExpression, scope: Scope): Known | undefined {
    const callee = withoutWrappers(node.expression);
    if (ts.isOptionalChain(node) && isNullish(this.#fold(callee, scope))) return UNDEFINED;
    if (node.arguments.some(ts.isSpreadElement)) return undefined;
    const known = (): (Known | undefined)[] => node.arguments.map((argument) => this.#fold(argument, scope));
    const helper = this.#helperBehind(callee);
    if (helper) return this.#resultOf([helper.body], this.#scopeOf(helper, known(), scope));
    if (ts.isPropertyAccessExpression(callee) && callee.name.text === "at") {
      const [index] = known();
      const isFromStart = index?.kind === "primitive" && Number(index.value) >= 0;
      return isFromStart ? itemOf(this.#fold(callee.expression, scope), index.value) : undefined;
    }
    const isBoolean = ts.isIdentifier(callee) && callee.text === "Boolean" && !this.names.variableOf(callee);
    const truth = isBoolean ? truthOf(known()[0]) : undefined;
    return truth === undefined ? undefined : primitive(truth);
  }

  /** The function that is called, if there is only one candidate and it is not public, async or a generator. */
  #helperBehind(callee: ts.Expression): FunctionNode | undefined {
    const variable = ts.isIdentifier(callee) ? this.names.variableOf(callee) : undefined;
    const fixed = variable?.changes === "never" ? variable.declaration : undefined;
    const declaration = ts.isPropertyAccessExpression(callee) ? this.names.fixedMember(callee) : fixed;
    const code = declaration && (initialValueOf(declaration) ?? declaration);
    if (!code || !isFunction(code) || ts.isAccessor(code) || this.publicCode.has(code)) return undefined;
    return code.asteriskToken || hasModifier(code, ts.ModifierFlags.Async) ? undefined : code;
  }

  #scopeOf(helper: FunctionNode, items: (Known | undefined)[], outer: Scope): Scope {
    const bound = parametersOf(helper).map((parameter, index) => {
      const variable = this.names.declaredBy(parameter);
      const isPlain = !parameter.initializer && !parameter.dotDotDotToken && variable.changes === "never";
      return [variable, isPlain ? itemOf({ kind: "list", items }, index) : undefined] as const;
    });
    return { known: new Map(bound), outer };
  }

  /** Evaluates the body of a helper such as `isMissing(value)`, if it consists only of `if` and `return`. */
  #resultOf([first, ...rest]: readonly ts.Node[], scope: Scope): Known | undefined {
    if (!first || this.#nodesLeft-- <= 0) return undefined;
    if (ts.isBlock(first)) return this.#resultOf([...first.statements, ...rest], scope);
    if (ts.isReturnStatement(first)) return first.expression && this.#fold(first.expression, scope);
    if (!ts.isIfStatement(first)) return ts.isExpression(first) ? this.#fold(first, scope) : undefined;
    const truth = truthOf(this.#fold(first.expression, scope));
    const branch = truth ? first.thenStatement : first.elseStatement;
    return truth === undefined ? undefined : this.#resultOf(branch ? [branch, ...rest] : rest, scope);
  }
}
