import { requiredBy } from "../../commonjs.js";
import { ts } from "../../compiler.js";
import { nameOf } from "../../declarations.js";
import {
  enclosingFunction,
  isAccess,
  isAssignedTo,
  isFunction,
  isLoop,
  RESIZERS,
  withWrappers,
  type FunctionNode,
} from "./syntax.js";

export interface Variable {
  declaration: ts.Node;
  /** The function that declares it. A top-level variable has none. */
  owner: FunctionNode | undefined;
  /** It is `in-order` if only its owner assigns it, outside loops, so its value can be read top to bottom. */
  changes: "never" | "in-order" | "freely";
}

/** Whether this use of a name changes the array, as `items[0] = 1` and `items.push(1)` do. */
function isAltered(name: ts.Identifier): boolean {
  const access = withWrappers(name).parent;
  if (!isAccess(access) || access.expression !== withWrappers(name)) return false;
  return isAssignedTo(access) || (ts.isPropertyAccessExpression(access) && RESIZERS.has(access.name.text));
}

/** A `var` outlives its block and may be declared twice, so its declaration counts as an assignment. */
function isVar(name: ts.Identifier): boolean {
  const { parent } = name;
  return (
    ts.isVariableDeclaration(parent) &&
    parent.name === name &&
    !(parent.parent.flags & ts.NodeFlags.BlockScoped)
  );
}

function isOrdinary(node: ts.Node): boolean {
  return (
    ts.isVariableDeclaration(node) ||
    ts.isBindingElement(node) ||
    ts.isParameter(node) ||
    ts.isFunctionDeclaration(node) ||
    ts.isClassDeclaration(node)
  );
}

/** Resolves the names in the student's files, and caches the type checker's answers. */
export class Names {
  readonly #files: Set<ts.SourceFile>;
  readonly #variables: Map<ts.Node, Variable> = new Map();
  readonly #resolved: Map<ts.Node, Variable | undefined> = new Map();
  readonly #symbols: Map<ts.Node, ts.Symbol | undefined> = new Map();
  readonly #members: Map<string, ts.Declaration[]> = new Map();
  readonly #assignedMembers: Set<string> = new Set();

  constructor(
    readonly checker: ts.TypeChecker,
    nodes: readonly ts.Node[],
  ) {
    this.#files = new Set(nodes.filter(ts.isSourceFile));
    for (const node of nodes) {
      if (ts.isIdentifier(node)) this.#noteChange(node);
      else if (ts.isPropertyAccessExpression(node) && isAssignedTo(node))
        this.#assignedMembers.add(node.name.text);
      else this.#noteMember(node);
    }
  }

  isOwn(node: ts.Node): boolean {
    return this.#files.has(node.getSourceFile());
  }

  /** The symbol of a name, with imports followed. */
  symbolOf(name: ts.Node): ts.Symbol | undefined {
    if (this.#symbols.has(name)) return this.#symbols.get(name);
    const symbol = this.#writtenSymbol(name);
    return this.#symbols.set(name, symbol && this.original(symbol)).get(name);
  }

  original(symbol: ts.Symbol): ts.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }

  /** Returns nothing for a name that the language or a package declares. */
  variableOf(name: ts.Identifier): Variable | undefined {
    if (this.#resolved.has(name)) return this.#resolved.get(name);
    const declaration = this.#declarationOf(name);
    return this.#resolved
      .set(name, declaration && this.isOwn(declaration) ? this.variableAt(declaration) : undefined)
      .get(name);
  }

  /** Whether this is the `module` or `exports` that CommonJS gives to each file. */
  isModuleName(name: ts.Identifier): boolean {
    if (name.text !== "module" && name.text !== "exports") return false;
    const declaration = this.symbolOf(name)?.valueDeclaration;
    return !(declaration && this.isOwn(declaration) && isOrdinary(declaration));
  }

  /** The student's file that a `require` of this path loads. */
  requiredFile(path: ts.StringLiteralLike): ts.SourceFile | undefined {
    const file = this.checker.getSymbolAtLocation(path)?.declarations?.find(ts.isSourceFile);
    return file && this.isOwn(file) ? file : undefined;
  }

  /** A name from `require` stands for the exported variable if there is one, and is else a variable itself. */
  #declarationOf(name: ts.Identifier): ts.Declaration | undefined {
    const original = this.symbolOf(name)?.valueDeclaration;
    if (original && isOrdinary(original)) return original;
    const own = this.#writtenSymbol(name)?.declarations?.[0];
    const path = own && requiredBy(ts.findAncestor(own, ts.isVariableDeclaration)?.initializer);
    return path && this.requiredFile(path) ? own : original;
  }

  #writtenSymbol(name: ts.Node): ts.Symbol | undefined {
    return ts.isShorthandPropertyAssignment(name.parent)
      ? this.checker.getShorthandAssignmentValueSymbol(name.parent)
      : this.checker.getSymbolAtLocation(name);
  }

  /** The variable that a declaration introduces. Overloads share one, and so does a repeated `var`. */
  declaredBy(node: ts.Declaration): Variable {
    const name = ts.getNameOfDeclaration(node);
    return (name && ts.isIdentifier(name) && this.variableOf(name)) || this.variableAt(node);
  }

  variableAt(declaration: ts.Node): Variable {
    const variable = this.#variables.get(declaration) ?? {
      declaration,
      owner: enclosingFunction(declaration),
      changes: "never",
    };
    this.#variables.set(declaration, variable);
    return variable;
  }

  /** Whether any of the students' classes or objects has a member of this name. */
  isMemberName(name: string): boolean {
    return this.#members.has(name) || this.#assignedMembers.has(name);
  }

  /** The declaration of the accessed member, if no other member has its name and nothing assigns to it. */
  fixedMember({ name }: ts.PropertyAccessExpression): ts.Declaration | undefined {
    const [member, ...others] = this.#members.get(name.text) ?? [];
    if (!member || others.length > 0 || this.#assignedMembers.has(name.text)) return undefined;
    return this.symbolOf(name)?.valueDeclaration === member ? member : undefined;
  }

  #noteMember(node: ts.Node): void {
    const isMember =
      ts.isClassElement(node) ||
      ts.isObjectLiteralElement(node) ||
      ts.isEnumMember(node) ||
      (ts.isParameter(node) && ts.isParameterPropertyDeclaration(node, node.parent));
    const name = isMember ? nameOf(node) : undefined;
    if (!isMember || name === undefined) return;
    if (!this.#members.get(name)?.push(node)) this.#members.set(name, [node]);
  }

  #noteChange(name: ts.Identifier): void {
    const isAssigned = isAssignedTo(name) || isVar(name);
    const variable = isAssigned || isAltered(name) ? this.variableOf(name) : undefined;
    if (!variable || variable.changes === "freely") return;
    // Items are tracked only for a rest parameter, so a change to any other array does not matter.
    const { declaration } = variable;
    if (!isAssigned && !(ts.isParameter(declaration) && declaration.dotDotDotToken)) return;
    const around = ts.findAncestor(name, (node) => isLoop(node) || isFunction(node));
    variable.changes = isAssigned && around === variable.owner ? "in-order" : "freely";
  }
}
