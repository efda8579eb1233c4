// The files of one session: one version of the source, with the tests that may see it.
import { filterFiles, isSourcePath, isTestPath, type Files } from "../../model/files.js";
import { isDeclarationFile } from "../../model/languages.js";
import type { RunRequest, Tree } from "../runner.js";
import type { Conditions } from "./attempt.js";
import type { Budget } from "./budget.js";
import type { Build, Builds } from "./build.js";
import type { Contents } from "./copy.js";
import { withRunnableCounts } from "./counted-work.js";
import type { Secrecy } from "./failures.js";
import { contentsOf, filesFor } from "./layout.js";
import type { Progress } from "./progress.js";
import type { Starts } from "./shared-start.js";
import { withLabels } from "./source/declarations.js";
import type { Declaration } from "./source/outline.js";
import type { Outlines } from "./source/outlines.js";
import { withProbes, type Probed } from "./source/probes.js";

/** What lasts as long as the submission. */
export interface Memory {
  outlines: Outlines;
  builds: Builds;
  /** By test file, the milliseconds of its slowest test with no mutant on. */
  slowest: Map<string, number>;
}

export interface SessionInput {
  conditions: Conditions;
  memory: Memory;
  budget: Budget;
  request: RunRequest;
  tree: Tree;
  /** They share their tree, their mutant and whether they are hidden, and no file comes twice. */
  runs: Progress[];
  told: Secrecy["told"];
  starts: Starts;
  /** The hidden tests that come next, if the same start of the framework may serve them. */
  following?: Progress[];
}

/** The files as they lie in the copy. */
export interface Prepared extends Probed {
  contents: Contents;
  build: Build;
  hasLoopProbes: boolean;
}

export class SessionFiles {
  /** The source and the tests, before any probe or label. */
  readonly texts: Files;
  readonly secrecy: Secrecy;
  readonly byStudent: boolean;
  readonly isMutant: boolean;
  readonly #withheld: readonly string[];

  constructor(readonly input: SessionInput) {
    const { tree, runs, request, told } = input;
    const { hidden = [] } = tree;
    const { file = "", mutant, mostWork } = runs[0]?.run ?? {};
    const isHidden = hidden.includes(file);
    const files = filesFor(tree, isHidden, mutant);
    this.texts = mostWork === undefined ? files : withRunnableCounts(files);
    this.byStudent = tree.testsBy === "student";
    this.isMutant = mutant !== undefined;
    this.#withheld = isHidden ? [] : hidden;
    const hasReference = this.byStudent && (request.onReference === true || tree.mutants !== undefined);
    const isOpen = (each: string): boolean =>
      Object.hasOwn(files, each) && !hidden.includes(each) && (!hasReference || isTestPath(each));
    this.secrecy = { isSecret: isHidden || hasReference, isOpen, told };
  }

  async declarationsOf({ run: { file } }: Progress): Promise<Declaration[]> {
    const tests = filterFiles(this.texts, (each) => isTestPath(each) || each === file);
    return (await this.input.memory.outlines.of(tests)).get(file)?.declarations ?? [];
  }

  async prepare(hasLoopProbes: boolean): Promise<Prepared> {
    const { conditions, memory, request, runs, tree } = this.input;
    let files = this.texts;
    for (const progress of this.byStudent ? runs : []) {
      const { file } = progress.run;
      files = { ...files, [file]: withLabels(files[file] ?? "", await this.declarationsOf(progress)) };
    }
    const loops = (file: string): boolean => hasLoopProbes && (this.byStudent || isSourcePath(file));
    const lines = (file: string): boolean => request.coverage === true && isSourcePath(file);
    const toProbe = filterFiles(files, (file) => !isDeclarationFile(file) && (loops(file) || lines(file)));
    const probed = withProbes(files, await memory.outlines.of(toProbe), { loops, lines });
    const sources = contentsOf(conditions.settings, probed.files, this.#withheld);
    const hiddenRunFollows = request.files.some(({ file }) => this.#withheld.includes(file));
    const withHidden = hiddenRunFollows
      ? contentsOf(conditions.settings, { ...tree.files, ...probed.files }, [])
      : undefined;
    const build = await memory.builds.of(sources, withHidden);
    return { ...probed, build, hasLoopProbes, contents: new Map([...sources, ...build.made]) };
  }
}
