import { Hold } from "../hold.js";
import { MEGABYTE } from "../limits.js";

export interface Bytes {
  size: number;
  isInMemory: boolean;
  read(start: number, length: number): Buffer;
}

interface Named {
  name: string;
  /** A note on how the name had to be fixed. */
  repair?: string;
}

export interface FileNode extends Named {
  kind: "file";
  /** The limit applies only where the whole file has to be unpacked into memory. */
  open(mostBytes: number): Promise<Bytes>;
}

export interface FolderNode extends Named {
  kind: "folder";
  /** Sorted by name. */
  children(): Promise<TreeNode[]>;
}

export interface LinkNode extends Named {
  kind: "link";
  /** With forward slashes. It is never followed on disk. */
  target(): Promise<string>;
}

/** An entry that cannot be read safely. Only the submission that contains it is held. */
export interface RefusedNode extends Named {
  kind: "refused";
  /** The rest of a sentence that starts with the entry's name. */
  reason: string;
}

/** Folders and zips look alike as trees, whose contents are read only on demand. */
export type TreeNode = FileNode | FolderNode | LinkNode | RefusedNode;

export const BACKSLASH_REPAIR: string = "Backslashes in file names were read as folder separators.";
export const ENCODING_REPAIR: string = "File names that were not in UTF-8 were read in the DOS code page.";
const ACCENT_REPAIR = "Accents in file names were joined to their letters, as editors type them.";

export const LEAVES_FOLDER: string =
  "leads out of the submission's folder. Hand in the files themselves, inside one folder.";

const JUNK = /^(\.\S.*|node_modules|__MACOSX|Thumbs\.db|desktop\.ini)$/is;

/** What tools and systems leave in a folder. It is never looked into. */
export function isJunk(name: string): boolean {
  return JUNK.test(name);
}

/** macOS stores "é" as two characters, which an import path typed with one would not find. */
export function withJoinedAccents(name: string, repair?: string): Named {
  const joined = name.normalize("NFC");
  return { name: joined, repair: joined === name ? repair : ACCENT_REPAIR };
}

export function byName(a: Named, b: Named): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

/** The entries of a folder. For anything else, a list of just that node. */
export function contentsOf(node: TreeNode): Promise<TreeNode[]> {
  return node.kind === "folder" ? node.children() : Promise.resolve([node]);
}

export function tooLarge(mostBytes: number): Hold {
  return new Hold(
    `is over the limit of ${Math.round(mostBytes / MEGABYTE)} MB. Take it out, or make it smaller.`,
  );
}

export async function readWhole(file: FileNode, mostBytes: number): Promise<Buffer> {
  const bytes = await file.open(mostBytes);
  if (bytes.size > mostBytes) throw tooLarge(mostBytes);
  return bytes.read(0, bytes.size);
}
