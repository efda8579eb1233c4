import { isUtf8 } from "node:buffer";
import yauzl, { type Entry } from "yauzl";
import { KIT_FOLDER } from "../../system/kit-record.js";
import { Hold } from "../hold.js";
import { LIMITS, MEGABYTE } from "../limits.js";
import {
  BACKSLASH_REPAIR,
  byName,
  ENCODING_REPAIR,
  isJunk,
  LEAVES_FOLDER,
  withJoinedAccents,
  type Bytes,
  type FileNode,
  type TreeNode,
} from "./tree.js";
import { readZip, type ZipReader } from "./zip-reader.js";

const UTF8_FLAG = 0x800;
const FILE_TYPE_BITS = 0o170000;
const LINK_TYPE = 0o120000;
const FOLDER_TYPE = 0o040000;
/** Twice a submission's depth leaves room for a class's folders around it. The walk refuses anything deeper. */
const DEEPEST_KEPT = 2 * LIMITS.folderDepth;

/** What remains of the limits that all the zips of one submission share. */
export interface ZipBudget {
  entries: number;
  bytes: number;
}

export function zipBudget(entries: number): ZipBudget {
  return { entries, bytes: LIMITS.innerZipMegabytes * MEGABYTE };
}

class Folder {
  readonly #nodes: TreeNode[] = [];
  readonly #folders = new Map<string, Folder>();

  add(node: TreeNode): void {
    this.#nodes.push(node);
  }

  list(): TreeNode[] {
    return this.#nodes.toSorted(byName);
  }

  below([first, ...rest]: string[]): Folder {
    if (first === undefined) return this;
    const named = withJoinedAccents(first);
    const folder = this.#folders.get(named.name) ?? new Folder();
    if (!this.#folders.has(named.name)) {
      this.#folders.set(named.name, folder);
      this.add({ ...named, kind: "folder", children: () => Promise.resolve(folder.list()) });
    }
    return folder.below(rest);
  }
}

function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): {
  name: string;
  repair?: string;
} {
  // macOS writes UTF-8 names without setting the flag for them.
  const flags = isUtf8(fileNameRaw) ? UTF8_FLAG : generalPurposeBitFlag;
  const name = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, true);
  if (name.includes("\\")) return { name: name.replaceAll("\\", "/"), repair: BACKSLASH_REPAIR };
  return { name, repair: flags & UTF8_FLAG ? undefined : ENCODING_REPAIR };
}

function inMemory(content: Buffer): Bytes {
  return {
    size: content.length,
    isInMemory: true,
    read: (start, length) => content.subarray(start, start + length),
  };
}

/** Lists an unsafe entry under the folder where its path starts, so that only that student is held. */
function addUnsafe(root: Folder, parts: string[]): void {
  const end = parts.findIndex((part) => part === ".." || isJunk(part));
  const folders = parts.slice(0, Math.max(0, Math.min(end, DEEPEST_KEPT)));
  root
    .below(folders)
    .add({ kind: "refused", name: parts.slice(folders.length).join("/"), reason: LEAVES_FOLDER });
}

function addEntry(root: Folder, entry: Entry, zip: ZipReader): void {
  const { name, repair } = nameOf(entry);
  const parts = name.split("/").filter((part) => part !== "" && part !== ".");
  if (parts.length === 0) return;
  if (/^(\/|[a-z]:\/)/i.test(name)) return addUnsafe(root, [name]);
  if (parts.includes("..")) return addUnsafe(root, parts);
  const type = (entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS;
  const isFolder = name.endsWith("/") || type === FOLDER_TYPE;
  const folders = (isFolder ? parts : parts.slice(0, -1)).slice(0, DEEPEST_KEPT);
  const junk = folders.findIndex((folder) => isJunk(folder) && folder !== KIT_FOLDER);
  const parent = root.below(junk < 0 ? folders : folders.slice(0, junk + 1));
  if (isFolder || junk >= 0) return;
  const named = withJoinedAccents(parts.at(-1) ?? "", repair);
  if (type === LINK_TYPE) {
    parent.add({
      ...named,
      kind: "link",
      target: async () => (await zip.unpack(entry, MEGABYTE)).toString(),
    });
  } else {
    parent.add({ ...named, kind: "file", open: async (most) => inMemory(await zip.unpack(entry, most)) });
  }
}

export function isZipName(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** Lists a zip without unpacking any of it. The caller puts the zip's name before a Hold's message. */
export async function openZip(file: FileNode, budget: ZipBudget): Promise<TreeNode[]> {
  const bytes = await file.open(Math.max(0, budget.bytes));
  const zip = await readZip(bytes);
  if (zip.entryCount > budget.entries) {
    throw new Hold(
      `has ${zip.entryCount} entries, where the limit leaves room for ${budget.entries}. Zip it again without node_modules/ and .git/.`,
    );
  }
  budget.entries -= zip.entryCount;
  if (bytes.isInMemory) budget.bytes -= bytes.size;
  const root = new Folder();
  for await (const entry of zip.entries()) addEntry(root, entry, zip);
  return root.list();
}
