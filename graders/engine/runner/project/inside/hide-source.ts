// A student's test that could read the reference could spell it out in its verdicts. This closes the plain ways.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { hideFunctionBodies } from "../../function-text.js";
import type { Job } from "../protocol.js";
import { callingFiles, relativeTo } from "./callers.js";

type Reader = (...values: unknown[]) => unknown;

const READERS = [
  "readFile",
  "open",
  "createReadStream",
  "openAsBlob",
  "copyFile",
  "cp",
  "rename",
  "link",
  "symlink",
];
const CODE = /\.([cm]?[jt]sx?|map)$/;

export function hideSource({ root, trusted }: Job): void {
  hideFunctionBodies(globalThis);
  const isInProject = (file: string): boolean => !/^\.\.\/|(^|\/)node_modules\//.test(relativeTo(root, file));
  const refuseIfSource = (given: unknown): void => {
    const file = path.resolve(
      String(given).startsWith("file:") ? fileURLToPath(String(given)) : String(given),
    );
    if (!CODE.test(file) || !isInProject(file) || trusted.includes(relativeTo(root, file))) return;
    // Node and the framework read the source to load it.
    const [caller = ""] = callingFiles();
    if (path.isAbsolute(caller) && isInProject(caller))
      throw new Error("A test may not read the source code.");
  };
  for (const module of [fs, fs.promises] as unknown as Record<string, Reader | undefined>[]) {
    for (const name of READERS.flatMap((each) => [each, `${each}Sync`])) {
      const reader = module[name];
      if (!reader) continue;
      module[name] = new Proxy(reader, {
        apply: (read, self, values: unknown[]) => (
          refuseIfSource(values[0]),
          Reflect.apply(read, self, values)
        ),
      });
    }
  }
}
