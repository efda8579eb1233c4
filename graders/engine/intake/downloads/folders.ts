import { groupBy } from "../../model/group-by.js";
import { isDeclarationFile, isTypeScript } from "../../model/languages.js";
import { contentsOf, type TreeNode } from "../files/tree.js";
import { isZipName, openZip, zipBudget } from "../files/zip.js";
import { LIMITS } from "../limits.js";
import { fold, isArchive } from "../names.js";
import type { Format } from "./format.js";

export const FOLDERS: Format["id"] = "folders";

type IsCode = (name: string) => boolean;

function isSourceFile(name: string, isCode: IsCode): boolean {
  return isCode(name) && !isDeclarationFile(name) && !/\.config\.\w+$/.test(name);
}

/** Whether an entry could be one student's work. */
export function couldBeWork({ kind, name }: TreeNode, isCode: IsCode = isTypeScript): boolean {
  return (
    kind === "folder" ||
    kind === "link" ||
    (kind === "file" && (isArchive(name) || isSourceFile(fold(name), isCode)))
  );
}

export function nameWithoutExtension({ kind, name }: TreeNode): string {
  return kind === "folder" ? name : name.replace(/(\.tar)?\.\w+$/i, "");
}

/** Opens a zip as a folder, so that it is compared with an unpacked copy of the same name. If they differ, the work is held. */
function asFolder(entry: TreeNode): TreeNode {
  if (entry.kind !== "file" || !isZipName(entry.name)) return entry;
  return { kind: "folder", name: entry.name, children: () => openZip(entry, zipBudget(LIMITS.zipEntries)) };
}

/** One folder, cloned repository, zip or source file for each student, named after the student. */
export function foldersOf(isCode: IsCode): Format {
  return {
    id: FOLDERS,
    title: "a folder of submissions",
    claim: (entries) =>
      [
        ...groupBy(
          entries.filter((entry) => couldBeWork(entry, isCode)),
          nameWithoutExtension,
        ),
      ].flatMap(([id, namesakes]) =>
        namesakes.map((entry) => ({
          id,
          entry,
          contents: () => (namesakes.length === 1 ? contentsOf(entry) : Promise.resolve([asFolder(entry)])),
        })),
      ),
  };
}
