import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync, type Dirent, type Stats } from "node:fs";
import { readdir, readlink, realpath, stat } from "node:fs/promises";
import path from "node:path";
import iconv from "iconv-lite";
import { errorCode, InputError, messageOf } from "../../model/errors.js";
import {
  BACKSLASH_REPAIR,
  byName,
  ENCODING_REPAIR,
  withJoinedAccents,
  type Bytes,
  type TreeNode,
} from "./tree.js";

// Paths are kept as bytes, since unpacking a zip can leave names on disk that are not valid UTF-8.

/** Holds no file open, so there is nothing to close. Small reads are several times quicker done at once. */
function readRange(file: Buffer, start: number, length: number): Buffer {
  const descriptor = openSync(file, "r");
  try {
    const buffer = Buffer.alloc(length);
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
  } finally {
    closeSync(descriptor);
  }
}

async function bytesOf(file: Buffer): Promise<Bytes> {
  const { size } = await stat(file);
  return { size, isInMemory: false, read: (start, length) => readRange(file, start, length) };
}

async function relativeTarget(link: Buffer): Promise<string> {
  const folder = path.dirname(link.toString());
  const target = path.resolve(folder, await readlink(link));
  return path.relative(folder, target).replaceAll(path.sep, "/").normalize("NFC");
}

function nameOf(raw: Buffer): Pick<TreeNode, "name" | "repair"> {
  if (!isUtf8(raw))
    return { name: iconv.decode(raw, "cp437").replaceAll("\\", "/"), repair: ENCODING_REPAIR };
  const name = raw.toString();
  return withJoinedAccents(name.replaceAll("\\", "/"), name.includes("\\") ? BACKSLASH_REPAIR : undefined);
}

function nodeAt(full: Buffer, raw: Buffer, type: Dirent<Buffer> | Stats, leaveOut?: string): TreeNode {
  const named = nameOf(raw);
  if (type.isSymbolicLink()) return { ...named, kind: "link", target: () => relativeTarget(full) };
  if (type.isDirectory()) return { ...named, kind: "folder", children: () => childrenOf(full, leaveOut) };
  if (type.isFile()) return { ...named, kind: "file", open: () => bytesOf(full) };
  return { ...named, kind: "refused", reason: "is neither a file nor a folder. Take it out." };
}

async function childrenOf(folder: Buffer, leaveOut?: string): Promise<TreeNode[]> {
  const entries = await readdir(folder, { withFileTypes: true, encoding: "buffer" });
  return entries
    .flatMap((entry) => {
      const full = Buffer.concat([folder, Buffer.from(path.sep), entry.name]);
      return full.toString() === leaveOut ? [] : [nodeAt(full, entry.name, entry, leaveOut)];
    })
    .sort(byName);
}

/** The file or folder that a user named, without the path `leaveOut`. `what` says what it should be. */
export async function openPath(named: string, what: string, leaveOut?: string): Promise<TreeNode> {
  const leftOut = leaveOut === undefined ? undefined : await realpath(leaveOut).catch(() => undefined);
  try {
    const full = await realpath(named);
    return nodeAt(
      Buffer.from(full),
      Buffer.from(path.basename(path.resolve(named))),
      await stat(full),
      leftOut,
    );
  } catch (error) {
    const isAbsent = ["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "");
    const why = isAbsent ? "there is no such folder or file" : messageOf(error);
    throw new InputError(`Cannot read ${what}, ${named}: ${why}. Check the path.`);
  }
}
