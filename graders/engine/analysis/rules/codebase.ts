import type { Project, ts } from "ts-morph";
import type { Files } from "../../model/files.js";
import type { Problem } from "../../model/item.js";
import { nodesOf } from "../declarations.js";
import { sourceFilesOf } from "../source-files.js";
import {
  findSymbol,
  isClassNode,
  isStub,
  locationAt,
  locationOf,
  pathOf,
  type FoundSymbol,
} from "../symbols.js";
import { declarationsOfTemplate, type TemplateDeclaration } from "../parsed-template.js";
import { Flow } from "./flow/flow.js";
import { framesFrom, type ClassValue, type Frame } from "./flow/frame.js";
import type { Known } from "./flow/known.js";
import { Names } from "./flow/names.js";

/** Thrown to fail a rule whose target is missing or is still a stub. */
export class Unwritten extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

const codebases = new WeakMap<ts.Program, Codebase>();

/** One submission's source, with what its rules share: the template, the symbols found and the flow. */
export class Codebase {
  readonly files: ts.SourceFile[];
  readonly checker: ts.TypeChecker;
  readonly templateDeclarations: readonly TemplateDeclaration[];
  readonly #found: Map<string, FoundSymbol | undefined> = new Map();
  readonly #entered: Map<string, Frame> = new Map();
  #names: Names | undefined;
  #flow: Flow | undefined;

  private constructor(
    readonly project: Project,
    readonly template: Files,
  ) {
    this.files = sourceFilesOf(project).map((file) => file.compilerNode);
    this.checker = project.getTypeChecker().compilerObject;
    this.templateDeclarations = declarationsOfTemplate(template);
  }

  static of(project: Project, template: Files): Codebase {
    const program = project.getProgram().compilerObject;
    let codebase = codebases.get(program);
    if (codebase?.template !== template) codebases.set(program, (codebase = new Codebase(project, template)));
    return codebase;
  }

  get names(): Names {
    return (this.#names ??= new Names(this.checker, this.files.flatMap(nodesOf)));
  }

  get flow(): Flow {
    return (this.#flow ??= new Flow(this.names, this.files, this.#templateCode()));
  }

  /** Looks only in the file where the template declares the name, because the tests import it from there. */
  find(symbol: string): FoundSymbol | undefined {
    if (!this.#found.has(symbol)) {
      const home = this.#inTemplate(symbol);
      this.#found.set(symbol, findSymbol(this.project, symbol, home?.file, home?.isDefault));
    }
    return this.#found.get(symbol);
  }

  /** Fails the rule if the symbol is missing. */
  need(symbol: string): FoundSymbol {
    const found = this.find(symbol);
    if (found) return found;
    const home = this.#inTemplate(symbol)?.file;
    const file = this.files.find((candidate) => pathOf(candidate) === home);
    const [error] = file ? this.project.getProgram().compilerObject.getSyntacticDiagnostics(file) : [];
    if (error) {
      const message = `${symbol} cannot be found while ${home} has a syntax error.`;
      throw new Unwritten({ message, location: locationAt(error.file, error.start) });
    }
    const around = this.#isFile(symbol) ? undefined : (this.find(outerNameOf(symbol))?.declaration ?? file);
    const message = `There is no ${symbol}${home ? ` in ${home}` : ""}, so this rule cannot be checked.`;
    throw new Unwritten({ message, location: around && locationOf(around) });
  }

  /** Fails the rule if the symbol is missing or still a stub. */
  target(symbol: string): FoundSymbol {
    const found = this.need(symbol);
    if (!isStub(found.definition)) return found;
    throw new Unwritten({
      message: `${symbol} is not written yet.`,
      location: locationOf(found.declaration),
    });
  }

  /** Fails the rule if the symbol is not a class. */
  classNamed(symbol: string): ClassValue {
    const { declaration, definition } = this.need(symbol);
    const value = this.flow.classes.get(definition.compilerNode);
    if (value) return value;
    throw new Unwritten({ message: `${symbol} is not a class.`, location: locationOf(declaration) });
  }

  /** Analyses a call to the target. `known` says what is certain about each argument. */
  enter(symbol: string, known?: readonly (Known | undefined)[]): Frame {
    const entered = known ? undefined : this.#entered.get(symbol);
    if (entered) return entered;
    const { declaration, definition } = this.target(symbol);
    const [outer = "", key = isClassNode(definition) ? "constructor" : undefined] = symbol.split(".");
    const member = key === undefined ? undefined : { owner: this.classNamed(outer), key };
    const frame = this.flow.enter({ declaration: declaration.compilerNode as ts.Declaration, member }, known);
    if (!known) this.#entered.set(symbol, frame);
    return frame;
  }

  /** The frames of a target and of everything that it calls. */
  reachedFrom(symbol: string): Frame[] {
    return framesFrom(this.enter(symbol));
  }

  /** The student's classes and functions for the names that the template declares. */
  #templateCode(): Set<ts.Node> {
    return new Set(
      this.templateDeclarations.flatMap(({ symbol }) => this.find(symbol)?.definition.compilerNode ?? []),
    );
  }

  #isFile(symbol: string): boolean {
    return symbol.includes("/") || Object.hasOwn(this.template, symbol);
  }

  #inTemplate(symbol: string): TemplateDeclaration | undefined {
    if (this.#isFile(symbol)) return undefined;
    return this.templateDeclarations.find((declaration) => declaration.symbol === outerNameOf(symbol));
  }
}

/** `Queue` of `Queue.take`. */
export function outerNameOf(symbol: string): string {
  return symbol.replace(/\..*/, "");
}
