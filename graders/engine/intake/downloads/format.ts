import type { DownloadFormat, HandIn } from "../../model/class-intake.js";
import { decodeText } from "../../system/decode-text.js";
import { contentsOf, readWhole, type TreeNode } from "../files/tree.js";
import { about, Hold } from "../hold.js";
import { MEGABYTE } from "../limits.js";

/** One entry at the top of a download. Those with one id and one time make up an attempt. */
export interface Upload
  extends
    Pick<HandIn, "id" | "name" | "submitted" | "markedLate">,
    Partial<Pick<HandIn, "otherIds" | "partners">> {
  entry: TreeNode;
  /** The student's files, under the names that the student gave them. Absent for the LMS's own receipt. */
  contents?: () => Promise<TreeNode[]>;
}

export interface Format {
  id: DownloadFormat;
  title: string;
  /** The files that the LMS adds for itself. */
  ownFiles?: string[];
  /** The entries that are named in this format's way. */
  claim(entries: readonly TreeNode[]): Upload[] | Promise<Upload[]>;
}

/** The entry under the name that follows the LMS's prefix or, if none follows, what it holds. */
export function withoutPrefix(entry: TreeNode, name: string | undefined): () => Promise<TreeNode[]> {
  return () => (name ? Promise.resolve([{ ...entry, name }]) : contentsOf(entry));
}

/** False if one id stands with two names, which shows that the number is no student's id. */
export function idsAreOfPeople(uploads: readonly Upload[]): boolean {
  const names = new Map(uploads.map(({ id, name }) => [id, name]));
  return uploads.every(({ id, name }) => names.get(id) === name);
}

/** The text of a file that the LMS wrote. Rejects with a Hold that names the file. */
export function readLmsFile(entry: TreeNode, mostMegabytes: number): Promise<string> {
  return about(entry.name, async () => {
    if (entry.kind !== "file") throw new Hold("is not a file. Download the class again.");
    return decodeText(await readWhole(entry, mostMegabytes * MEGABYTE)).text;
  });
}
