import { ts } from "../compiler.js";
import { hasModifier, initialValueOf, type Declaration } from "../declarations.js";
import { withoutWrappers } from "../rules/flow/syntax.js";
import { pathOf } from "../symbols.js";
import { deepComparisonAt, type DeepComparison } from "./deep-comparisons.js";

export interface StateComparison {
  node: ts.Node;
  matcher: string;
  className: string;
}

/** A generic type can expand for ever, so the search of one type stops after this many. */
const MOST_TYPES = 200;

function isDataField({ node, owner }: Declaration): boolean {
  if (!owner || hasModifier(node, ts.ModifierFlags.Static)) return false;
  return ts.isParameter(node) || (ts.isPropertyDeclaration(node) && !ts.isFunctionLike(initialValueOf(node)));
}

/** Finds the classes whose fields students choose, inside the types of a test's values. */
class OpenClasses {
  readonly #fields: Set<ts.Node>;
  /** The base classes and interfaces through which a test may hold an object of such a class. */
  readonly #supertypes: Map<ts.Symbol | undefined, string> = new Map();

  constructor(
    fields: readonly Declaration[],
    private readonly checker: ts.TypeChecker,
  ) {
    this.#fields = new Set(fields.map(({ node }) => node));
    for (const { node, owner } of fields) {
      const clauses = ts.findAncestor(node, ts.isClassLike)?.heritageClauses ?? [];
      for (const type of clauses
        .flatMap(({ types }) => types)
        .map((each) => checker.getTypeAtLocation(each))) {
        // An interface without methods may as well describe a plain object.
        const hasMethods = type.getProperties().some(({ flags }) => flags & ts.SymbolFlags.Method);
        if (owner && hasMethods && isOfCourse(type.getSymbol()))
          this.#supertypes.set(type.getSymbol(), owner.name);
      }
    }
  }

  nameOf(type: ts.Type): string | undefined {
    const isOpen = type
      .getProperties()
      .some(({ valueDeclaration }) => valueDeclaration && this.#fields.has(valueDeclaration));
    return isOpen ? type.getSymbol()?.name : this.#supertypes.get(type.getSymbol());
  }

  /** The first such class in the type, or in its items and fields. */
  nameWithin(start: ts.Type): string | undefined {
    const types = new Set([start]);
    for (const type of types) {
      const name = type.flags & ts.TypeFlags.Object ? this.nameOf(type) : undefined;
      if (name !== undefined) return name;
      if (types.size < MOST_TYPES) for (const part of this.#partsOf(type)) types.add(part);
    }
    return undefined;
  }

  #partsOf(type: ts.Type): readonly ts.Type[] {
    if (type.isUnionOrIntersection()) return type.types;
    if (type.flags & ts.TypeFlags.TypeParameter) return [this.checker.getBaseConstraintOfType(type) ?? type];
    const isCallable = type.getCallSignatures().length + type.getConstructSignatures().length > 0;
    if (!(type.flags & ts.TypeFlags.Object) || isCallable) return [];
    return [
      ...((type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference
        ? this.checker.getTypeArguments(type as ts.TypeReference)
        : []),
      ...this.checker.getIndexInfosOfType(type).map((index) => index.type),
      ...type
        .getProperties()
        .filter(isOfCourse)
        .map((field) => this.checker.getTypeOfSymbol(field)),
    ];
  }
}

function isOfCourse(symbol: ts.Symbol | undefined): boolean {
  const paths = symbol?.declarations?.map((node) => pathOf(node.getSourceFile())) ?? [];
  return paths.some((path) => !/^(\.packages|node_modules)\/|^[^/]*\.d\.ts$/.test(path));
}

/** The arguments of an asymmetric matcher such as `expect.arrayContaining([…])`. */
function matcherArguments(node: ts.Node): readonly ts.Expression[] | undefined {
  return ts.isCallExpression(node) && /^expect\./.test(node.expression.getText())
    ? node.arguments
    : undefined;
}

function classCompared(
  { matcher, actual, expected }: DeepComparison,
  classes: OpenClasses,
  checker: ts.TypeChecker,
): string | undefined {
  const typeOf = (node: ts.Expression): ts.Type =>
    checker.getTypeAtLocation(withoutWrappers(node)).getNonNullableType();
  const isUntyped = (node: ts.Expression): boolean =>
    (typeOf(node).flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
  const within = (node: ts.Expression): string[] =>
    matcherArguments(node)?.flatMap(within) ?? [classes.nameWithin(typeOf(node)) ?? []].flat();
  const [inExpected] = expected.flatMap(within);
  const [wanted] = expected.map(withoutWrappers);
  if (inExpected !== undefined || !actual || !wanted || matcherArguments(wanted)) return inExpected;
  // The rows of `it.each` have no types here, so only the subject can tell what they hold.
  if (isUntyped(wanted)) return within(actual)[0];
  // A literal that must equal a whole object spells out the reference's own fields.
  return ts.isObjectLiteralExpression(wanted) && matcher !== "toMatchObject"
    ? classes.nameOf(typeOf(actual))
    : undefined;
}

/** The assertions that compare, field by field, objects of a class with fields that the template leaves out. */
export function stateComparisons(
  nodes: readonly ts.Node[],
  leftOut: readonly Declaration[],
  checker: ts.TypeChecker,
): StateComparison[] {
  const classes = new OpenClasses(leftOut.filter(isDataField), checker);
  // An author who defines equality for a class has decided how it is compared.
  const withTesters = nodes
    .filter(ts.isSourceFile)
    .filter(({ text }) => text.includes("addEqualityTesters("));
  const hasTester = (name: string): boolean =>
    withTesters.some(({ text }) => text.includes(`instanceof ${name}`));
  return nodes.flatMap((node) => {
    const comparison = deepComparisonAt(node);
    const className = comparison && classCompared(comparison, classes, checker);
    return comparison && className && !hasTester(className)
      ? [{ node, matcher: comparison.matcher, className }]
      : [];
  });
}
