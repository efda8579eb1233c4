import { execFile } from "node:child_process";
import type { Files } from "../../../model/files.js";
import { isScript } from "../../../model/languages.js";
import { compiledFile } from "../../../system/package-root.js";
import { NO_OUTLINE, type Outline } from "./outline.js";

const PARSER_OPTIONS = {
  maxBuffer: 2 ** 28,
  timeout: 120_000,
  killSignal: "SIGKILL",
  windowsHide: true,
} as const;

/** The outlines of the files, up to the first that crashes the parser. */
function parseApart(files: readonly [string, string][]): Promise<Outline[]> {
  return new Promise((resolve) => {
    const script = compiledFile("runner/project/source/parse-process.js");
    execFile(process.execPath, [script], PARSER_OPTIONS, (_error, output) =>
      resolve(
        output
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line) as Outline),
      ),
    )
      .stdin?.on("error", () => undefined)
      .end(JSON.stringify(files));
  });
}

/** Parses in a process of its own, since deeply nested code crashes the parser. A run that goes well needs none of it. */
export class Outlines {
  readonly #known: Map<string, Outline> = new Map();

  async of(files: Files): Promise<ReadonlyMap<string, Outline>> {
    const keyOf = ([file, text]: [string, string]): string => `${file}\n${text}`;
    const scripts = Object.entries(files).filter(([file]) => isScript(file));
    for (let todo = scripts.filter((each) => !this.#known.has(keyOf(each))); todo.length > 0;) {
      const outlines = await parseApart(todo);
      for (const [index, each] of todo.slice(0, outlines.length + 1).entries())
        this.#known.set(keyOf(each), outlines[index] ?? NO_OUTLINE);
      todo = todo.slice(outlines.length + 1);
    }
    return new Map(scripts.map((each) => [each[0], this.#known.get(keyOf(each)) ?? NO_OUTLINE]));
  }
}
