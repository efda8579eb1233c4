import path from "node:path";
import { shorten } from "../../model/wording.js";

/** One error of the TypeScript compiler. */
export interface Diagnostic {
  file?: string;
  line: number;
  code: number;
  message: string;
}

/** As tsc prints it plainly, `a.ts(1,2): error TS1: …`, and prettily, `a.ts:1:2 - error TS1: …`. */
const DIAGNOSTIC =
  /^(?:\w*Error: )?(?:(.+?)(?:\((\d+),\d+\):|:(\d+):\d+ -) )?error TS(\d+): (.*(?:\n {2,}[A-Z].*)*)/gm;
const LONGEST_MESSAGE = 600;

export function diagnosticsIn(output: string, root: string): Diagnostic[] {
  return [...output.replaceAll("\r", "").matchAll(DIAGNOSTIC)].map(
    ([, file, plainLine, prettyLine, code, message = ""]) => ({
      file: file && path.relative(root, path.resolve(root, file)).replaceAll(path.sep, "/"),
      line: Number(plainLine ?? prettyLine ?? 1),
      code: Number(code),
      message: shorten(
        message.replaceAll(`${root.replaceAll(path.sep, "/")}/`, "").replace(/\s+/g, " "),
        LONGEST_MESSAGE,
      ),
    }),
  );
}

/** After one of these, the compiler checks no types in any file. */
export function isSyntactic({ code }: Diagnostic): boolean {
  return code < 2000 || (code >= 8000 && code < 9000) || (code >= 17_000 && code < 18_000) || code === 2657;
}

/** The files that each file imports, from the output of `tsc --explainFiles`. */
export function importsIn(output: string): Map<string, string[]> {
  const imports = new Map<string, string[]>();
  let explained = "";
  for (const line of output.split(/\r?\n/)) {
    const importer = /^\s+(?:Imported|Referenced) via .* from file '(.+?)'/.exec(line)?.[1];
    if (importer !== undefined) imports.set(importer, [...(imports.get(importer) ?? []), explained]);
    else if (/^\S/.test(line)) explained = line;
  }
  return imports;
}
