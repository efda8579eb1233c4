import { ts } from "ts-morph";
import { hasModifier, initialValueOf } from "../../declarations.js";
import type { Names, Variable } from "./names.js";
import { combine, isNullish, primitive, truthOf, UNDEFINED } from "./operators.js";
import { bare, isFunction, literalValue, parametersOf, soleResultOf } from "./syntax.js";

const { SyntaxKind } = ts;

export type Primitive = string | number | boolean | null | undefined;

/** What is sure about a value. Only a list of arguments is a `list`, since arrays change. */
export type Known =
  | { kind: "primitive"; value: Primitive }
  | { kind: "list"; items: readonly (Known | undefined)[] }
  | { kind: "object"; class?: ts.Node }
  /** Anything but null and undefined. */
  | { kind: "present" };

export interface Scope {
  code?: ts.Node;
  outer?: Scope;
  known: ReadonlyMap<Variable, Known | undefined>;
  knownSelf?: Known;
  knownArguments?: readonly (Known | undefined)[];
}

/** Keeps each question cheap, whatever the code. */
const MOST_NODES = 200;

const KEYWORDS = new Map<ts.SyntaxKind, Known>([
  [SyntaxKind.TrueKeyword, primitive(true)],
  [SyntaxKind.FalseKeyword, primitive(false)],
  [SyntaxKind.NullKeyword, primitive(null)],
  [SyntaxKind.VoidExpression, UNDEFINED],
  [SyntaxKind.ObjectLiteralExpression, { kind: "object" }],
  [SyntaxKind.ArrayLiteralExpression, { kind: "object" }],
]);

export function itemOf(list: Known | undefined, key: Primitive): Known | undefined {
  if (list?.kind !== "list") return undefined;
  if (key === "length") return primitive(list.items.length);
  if (typeof key !== "number") return undefined;
  return key < list.items.length ? list.items[key] : UNDEFINED;
}

function isFrozen(member: ts.Declaration): boolean {
  if (!ts.isPropertyAssignment(member)) return hasModifier(member, ts.ModifierFlags.Readonly);
  const { parent } = member.parent;
  return ts.isAsExpression(parent) && ts.isConstTypeReference(parent.type);
}

/** Works out the value of an expression where the code leaves no doubt. This is what tells dead code. */
export class Folder {
  #fuel: number = 0;

  constructor(private readonly names: Names) {}

  valueOf(node: ts.Expression, scope: Scope): Known | undefined {
    this.#fuel = MOST_NODES;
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
    if (this.#fuel-- <= 0) return undefined;
    const node = bare(wrapped);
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
    const name = bare(node);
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
    const left = this.#fold(node.left, scope);
    if (operator !== SyntaxKind.InstanceOfKeyword)
      return combine(operator, left, () => this.#fold(node.right, scope));
    if (left?.kind === "primitive") return primitive(false);
    const isSame = left?.kind === "object" && left.class && left.class === this.#declarationOf(node.right);
    return isSame ? primitive(true) : undefined;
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

  /** Sees through one-line helpers such as `isMissing(value)`. */
  #call(node: ts.CallExpression, scope: Scope): Known | undefined {
    const callee = bare(node.expression);
    if (ts.isOptionalChain(node) && isNullish(this.#fold(callee, scope))) return UNDEFINED;
    if (node.arguments.some(ts.isSpreadElement)) return undefined;
    const known = (): (Known | undefined)[] => node.arguments.map((argument) => this.#fold(argument, scope));
    const variable = ts.isIdentifier(callee) ? this.names.variableOf(callee) : undefined;
    if (!variable && ts.isIdentifier(callee) && callee.text === "Boolean") {
      const truth = truthOf(known()[0]);
      return truth === undefined ? undefined : primitive(truth);
    }
    const fixed = variable?.changes === "never" ? variable.declaration : undefined;
    const declaration = ts.isPropertyAccessExpression(callee) ? this.names.fixedMember(callee) : fixed;
    const code = declaration && (initialValueOf(declaration) ?? declaration);
    const result = code && isFunction(code) && !ts.isAccessor(code) && soleResultOf(code);
    if (!result || code.asteriskToken || hasModifier(code, ts.ModifierFlags.Async)) return undefined;
    const items = known();
    const bound = parametersOf(code).map((parameter, index): [Variable, Known | undefined] => [
      this.names.declaredBy(parameter),
      parameter.initializer || parameter.dotDotDotToken ? undefined : itemOf({ kind: "list", items }, index),
    ]);
    return this.#fold(result, { known: new Map(bound), outer: scope });
  }
}
