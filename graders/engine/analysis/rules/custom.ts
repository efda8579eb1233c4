import { runInNewContext } from "node:vm";
import * as morph from "ts-morph";
import { z } from "zod";
import { errorCode, InputError, messageOf } from "../../model/errors.js";
import type { Files } from "../../model/files.js";
import type { Problem } from "../../model/item.js";
import type { UseOf } from "../../model/rule-options.js";
import { textOfDiagnostic } from "../compiler-settings.js";
import { sourceFilesOf } from "../source-files.js";
import { Unwritten, type Codebase } from "./codebase.js";
import { StepLimitError } from "./flow/worklist.js";
import { isFunction } from "./flow/syntax.js";
import { inSourceOrder, problemAt, type Rule } from "./rule.js";

const { ts } = morph;

/** This is well under the limit of a whole inspection, so that a rule which loops is not taken for code that is too large. */
const RULE_SECONDS = 10;

/** What a course's own rule is given. */
export interface RuleContext {
  /** The ts-morph package, for `SyntaxKind`, `Node` and the rest. */
  morph: typeof morph;
  /** The submission's source files. Read them, and change nothing. */
  files: morph.SourceFile[];
  /** The rule's `options` in the rubric. */
  options: Record<string, unknown>;
  /** The file, class or function of that name. The rule fails if it is missing or still a stub. */
  target(symbol: string): morph.Node;
  /** The functions that a function or method can run, itself included. */
  reachedFrom(symbol: string): morph.Node[];
  /** Fails the rule, with a reason for the student. */
  report(node: morph.Node, reason: string): void;
}

/** The default export of a course's own rule. */
export interface CustomRule {
  title: string;
  advice: string;
  check(context: RuleContext): void;
}

const shape = z.object({ title: z.string().min(1), advice: z.string().min(1), check: z.function() });

function refusal(file: string, why: string): InputError {
  return new InputError(`The custom rule ${file} must be fixed: ${why}`);
}

function compile(file: string, text: string): string {
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext };
  const { outputText, diagnostics } = ts.transpileModule(text, {
    compilerOptions,
    fileName: "rule.ts",
    reportDiagnostics: true,
  });
  const [error] = diagnostics ?? [];
  if (error) {
    const { line } = error.file?.getLineAndCharacterOfPosition(error.start ?? 0) ?? { line: 0 };
    throw refusal(file, `line ${line + 1}: ${textOfDiagnostic(error)}`);
  }
  const [imported] = ts.preProcessFile(outputText).importedFiles;
  if (!imported) return outputText;
  throw refusal(
    file,
    `it imports "${imported.fileName}", but may import only types. Take ts-morph from the context's "morph".`,
  );
}

async function load(file: string, customRules: Files): Promise<CustomRule> {
  const text = customRules[file];
  if (text === undefined) throw refusal(file, "there is no such file. Correct the path in rubric.json.");
  const url = `data:text/javascript;base64,${Buffer.from(compile(file, text)).toString("base64")}`;
  const module = (await import(/* @vite-ignore */ url).catch((error: unknown) => {
    throw refusal(file, `it fails as it loads: ${messageOf(error)}`);
  })) as { default?: unknown };
  if (shape.safeParse(module.default).success) return module.default as CustomRule;
  throw refusal(file, 'it must have `export default { title: "…", advice: "…", check(context) { … } }`.');
}

function wrap(node: morph.ts.Node, { project }: Codebase): morph.Node[] {
  const file = project.getSourceFileOrThrow(node.getSourceFile().fileName);
  const token = file.getDescendantAtPos(node.getStart());
  return (token?.getAncestors() ?? []).filter((above) => above.compilerNode === node);
}

function run(rule: CustomRule, use: UseOf<"custom">, code: Codebase): Problem[] {
  const problems: Problem[] = [];
  const outcome: unknown = rule.check({
    morph,
    files: sourceFilesOf(code.project),
    options: structuredClone(use.options ?? {}),
    target: (symbol) => code.target(symbol).definition,
    reachedFrom: (symbol) => {
      const functions = code
        .reachedFrom(symbol)
        .flatMap((frame) => (frame.code && isFunction(frame.code) ? [frame.code] : []));
      return inSourceOrder(functions).flatMap((node) => wrap(node, code));
    },
    report: (node, reason) => {
      const isSound = node instanceof morph.Node && typeof reason === "string" && reason !== "";
      if (!isSound) throw new TypeError("report takes a node and a reason");
      problems.push(problemAt(node.compilerNode, reason));
    },
  });
  if (outcome instanceof Promise) outcome.catch(() => undefined);
  // Otherwise `return false`, or a report after an await, would let faulty work pass.
  if (outcome !== undefined)
    throw new TypeError("check must return nothing and not be async; it fails a rule by calling report");
  return problems;
}

/** Loads a course's own rule. Whatever goes wrong in it is the course's fault, and costs no student a point. */
export async function loadCustomRule(
  file: string,
  customRules: Files,
  seconds: number = RULE_SECONDS,
): Promise<Rule<"custom">> {
  const rule = await load(file, customRules);
  return {
    title: () => rule.title,
    advice: () => rule.advice,
    check(use, code) {
      const { project, files } = code;
      try {
        const check = (): Problem[] => run(rule, use, code);
        const problems = runInNewContext("check()", { check }, { timeout: seconds * 1000 }) as Problem[];
        const isIntact = sourceFilesOf(project).every((each, index) => each.compilerNode === files[index]);
        if (!isIntact) throw new TypeError("check must not change the code");
        return problems;
      } catch (error) {
        if (error instanceof Unwritten || error instanceof StepLimitError) throw error;
        const isStopped = errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT";
        throw refusal(file, isStopped ? `it did not end within ${seconds} seconds.` : messageOf(error));
      }
    },
  };
}
