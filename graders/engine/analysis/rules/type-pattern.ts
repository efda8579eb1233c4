import { InputError } from "../../model/errors.js";
import { ts } from "../compiler.js";
import { nodesOf, parse } from "../declarations.js";
import type { Codebase } from "./codebase.js";
import { itemTypeOf } from "./grid.js";

const { SyntaxKind, TypeFlags } = ts;

const KEYWORDS = new Map<ts.SyntaxKind, ts.TypeFlags>([
  [SyntaxKind.AnyKeyword, TypeFlags.Any],
  [SyntaxKind.UnknownKeyword, TypeFlags.Unknown],
  [SyntaxKind.NeverKeyword, TypeFlags.Never],
  [SyntaxKind.VoidKeyword, TypeFlags.Void],
  [SyntaxKind.UndefinedKeyword, TypeFlags.Undefined],
  [SyntaxKind.NumberKeyword, TypeFlags.Number],
  [SyntaxKind.BigIntKeyword, TypeFlags.BigInt],
  [SyntaxKind.StringKeyword, TypeFlags.String],
  [SyntaxKind.BooleanKeyword, TypeFlags.Boolean],
  [SyntaxKind.SymbolKeyword, TypeFlags.ESSymbol],
  [SyntaxKind.ObjectKeyword, TypeFlags.NonPrimitive],
]);

const COMPOUNDS = [
  SyntaxKind.ArrayType,
  SyntaxKind.TupleType,
  SyntaxKind.UnionType,
  SyntaxKind.FunctionType,
  SyntaxKind.TypeReference,
  SyntaxKind.LiteralType,
  SyntaxKind.ParenthesizedType,
];

function isSupported(node: ts.Node): boolean {
  if (ts.isTypeOperatorNode(node)) return node.operator === SyntaxKind.ReadonlyKeyword;
  return (
    !ts.isTypeNode(node) ||
    KEYWORDS.has(node.kind) ||
    COMPOUNDS.includes(node.kind) ||
    ts.isLiteralTypeNode(node.parent)
  );
}

/** Parses a type that is written in the rubric. */
export function parsePattern(text: string): ts.TypeNode {
  const file = parse("pattern.ts", `type Pattern = ${text};`);
  const [alias, ...rest] = file.statements;
  const isBroken = nodesOf(file).some(({ flags }) => flags & ts.NodeFlags.ThisNodeHasError);
  if (
    alias &&
    ts.isTypeAliasDeclaration(alias) &&
    rest.length === 0 &&
    !isBroken &&
    nodesOf(alias.type).every(isSupported)
  ) {
    return alias.type;
  }
  throw new InputError(
    `A rule in rubric.json has the type "${text}", which cannot be read. Write it with names, literals, arrays, tuples, unions and function types, such as "(count: number) => string[]".`,
  );
}

function alternativesOf(pattern: ts.TypeNode): ts.TypeNode[] {
  if (ts.isParenthesizedTypeNode(pattern) || ts.isTypeOperatorNode(pattern))
    return alternativesOf(pattern.type);
  return ts.isUnionTypeNode(pattern) ? pattern.types.flatMap(alternativesOf) : [pattern];
}

/** Compares resolved types, so aliases, `Array<>`, `readonly` and inference make no difference. */
export class TypeMatcher {
  readonly #checker: ts.TypeChecker;

  constructor(private readonly code: Codebase) {
    this.#checker = code.checker;
  }

  matches(type: ts.Type, pattern: ts.TypeNode, isOptional: boolean = false): boolean {
    const alternatives = alternativesOf(pattern);
    if (alternatives.length === 1 && alternatives[0] && this.#isExactly(type, alternatives[0])) return true;
    const parts = this.#partsOf(type).filter(({ flags }) => !(isOptional && flags & TypeFlags.Undefined));
    return (
      parts.every((part) => alternatives.some((alternative) => this.#isExactly(part, alternative))) &&
      alternatives.every((alternative) => parts.some((part) => this.#isExactly(part, alternative)))
    );
  }

  /** The members of a union, with `true | false` and the members of an enum joined again. */
  #partsOf(type: ts.Type): ts.Type[] {
    const parts = type.isUnion() ? type.types : [type];
    return parts.map((part) => {
      const whole = this.#checker.getBaseTypeOfLiteralType(part);
      return whole.isUnion() && whole.types.every((member) => parts.includes(member)) ? whole : part;
    });
  }

  #isExactly(type: ts.Type, pattern: ts.TypeNode): boolean {
    if (ts.isArrayTypeNode(pattern)) return this.#isArrayOf(type, pattern.elementType);
    if (ts.isTupleTypeNode(pattern))
      return this.#checker.isTupleType(type) && this.#matchAll(this.#argumentsOf(type), pattern.elements);
    if (ts.isFunctionTypeNode(pattern))
      return type.getCallSignatures().some((signature) => this.matchesSignature(signature, pattern));
    if (ts.isTypeReferenceNode(pattern)) return this.#isNamed(type, pattern);
    if (!ts.isLiteralTypeNode(pattern)) return (type.flags & (KEYWORDS.get(pattern.kind) ?? 0)) !== 0;
    const { literal } = pattern;
    return (
      this.#checker.typeToString(type) ===
      (ts.isStringLiteralLike(literal) ? JSON.stringify(literal.text) : literal.getText())
    );
  }

  matchesSignature(
    signature: ts.Signature,
    pattern: ts.FunctionTypeNode,
    isConstructor: boolean = false,
  ): boolean {
    const matchesParameter = (symbol: ts.Symbol, index: number): boolean => {
      const [actual, wanted] = [symbol.valueDeclaration, pattern.parameters[index]];
      if (!actual || !ts.isParameter(actual) || !wanted) return false;
      const isOptional = this.#checker.isOptionalParameter(actual);
      if (
        isOptional !== Boolean(wanted.questionToken) ||
        Boolean(actual.dotDotDotToken) !== Boolean(wanted.dotDotDotToken)
      )
        return false;
      return !wanted.type || this.matches(this.#checker.getTypeOfSymbol(symbol), wanted.type, isOptional);
    };
    const { parameters } = signature;
    if (parameters.length !== pattern.parameters.length || !parameters.every(matchesParameter)) return false;
    return isConstructor || this.matches(signature.getReturnType(), pattern.type);
  }

  #isArrayOf(type: ts.Type, pattern: ts.TypeNode): boolean {
    const item = itemTypeOf(type, this.#checker);
    return item !== undefined && this.matches(item, pattern);
  }

  #isNamed(type: ts.Type, { typeName, typeArguments }: ts.TypeReferenceNode): boolean {
    const name = typeName.getText();
    if (/^(Readonly)?Array$/.test(name) && typeArguments?.[0]) return this.#isArrayOf(type, typeArguments[0]);
    const found = this.code.find(name);
    // Students may name a type parameter as they like.
    if (type.flags & TypeFlags.TypeParameter)
      return type.symbol.name === name || (/^[A-Z]$/.test(name) && !found);
    const plain =
      type.aliasSymbol?.name === "Readonly" && name !== "Readonly"
        ? (type.aliasTypeArguments?.[0] ?? type)
        : type;
    if (plain.aliasSymbol?.name === name)
      return !typeArguments || this.#matchAll(plain.aliasTypeArguments ?? [], typeArguments);
    const definition = found?.definition.compilerNode;
    if (definition && ts.isTypeAliasDeclaration(definition))
      return plain === this.#checker.getTypeAtLocation(definition);
    const symbol = plain.getSymbol();
    const isSame = definition
      ? symbol?.declarations?.some((node) => node === definition) === true
      : symbol?.name === name;
    return (
      isSame &&
      (!typeArguments ||
        this.#matchAll(this.#argumentsOf(plain).slice(0, typeArguments.length), typeArguments))
    );
  }

  #argumentsOf(type: ts.Type): readonly ts.Type[] {
    return "target" in type ? this.#checker.getTypeArguments(type as ts.TypeReference) : [];
  }

  #matchAll(types: readonly ts.Type[], patterns: readonly ts.TypeNode[]): boolean {
    return (
      types.length === patterns.length &&
      types.every((type, index) => patterns[index] && this.matches(type, patterns[index]))
    );
  }
}
