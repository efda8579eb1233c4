import { posix } from "node:path";
import { LMS_TABLE } from "../lms/table.js";
import type { Download, HandIn, Stray } from "../model/class-intake.js";
import { InputError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";
import { isJavaScript, isScript, isTypeScript } from "../model/languages.js";
import type { PublicMaterial } from "../model/material.js";
import type { Submission } from "../model/submission.js";
import { couldBeWork, FOLDERS, foldersOf, nameWithoutExtension } from "./downloads/folders.js";
import { formatOf, type Format, type OpenUpload } from "./downloads/format.js";
import { openPath } from "./files/disk.js";
import { isJunk, type TreeNode } from "./files/tree.js";
import { isZipName, openZip, zipBudget } from "./files/zip.js";
import { handInOf } from "./hand-in.js";
import { about, Hold } from "./hold.js";
import { expectedSources } from "./layout/sites.js";
import { LIMITS } from "./limits.js";
import { fold } from "./names.js";
import { byId, withSafeIds } from "./safe-ids.js";
import { readSubmission } from "./submission.js";

const LMS_FORMATS = LMS_TABLE.flatMap((lms) => (lms.download ? formatOf(lms, lms.download) : []));
const PARTS_OF_A_PROJECT = /^(src|tests?|dist|build|coverage|docs?|public)$/i;
const SYSTEM_CLUTTER = /^(__MACOSX|\.DS_Store|\._.*|\.git.*|Thumbs\.db|desktop\.ini)$/is;
const MOST_WRAPPERS = 3;

interface Found {
  format: Format;
  uploads: OpenUpload[];
  strays: Stray[];
  listed?: Download["listed"];
}

async function entriesOf(node: TreeNode): Promise<TreeNode[]> {
  const entries = await about(node.name, () => {
    if (node.kind === "folder") return node.children();
    if (node.kind === "file") return openZip(node, zipBudget(LIMITS.classZipEntries));
    throw new Hold("is neither a folder nor a zip. Check the path.");
  });
  return entries.filter(({ name }) => !SYSTEM_CLUTTER.test(name));
}

function straysAmong(entries: readonly TreeNode[], claimed: ReadonlySet<TreeNode>, format: Format): Stray[] {
  const reasonFor = (entry: TreeNode): string => {
    if (entry.kind === "refused") return "It is unsafe to open.";
    if (isJunk(entry.name)) return "It is hidden, or belongs to a tool.";
    if (format.ownFiles?.includes(entry.name)) return `It is ${format.title}'s own list of the submissions.`;
    return format.id === FOLDERS
      ? "It is not a folder, a zip or a source file."
      : `It is not named as ${format.title} names submissions.`;
  };
  return entries
    .filter((entry) => !claimed.has(entry))
    .map((entry) => ({ path: entry.name, reason: reasonFor(entry) }));
}

/** The entries count as an LMS's download if at least half of them are named in its way, and otherwise as plain folders. */
async function recognise(entries: readonly TreeNode[], material: PublicMaterial): Promise<Found> {
  const usable = entries.filter(({ kind, name }) => kind !== "refused" && !isJunk(name));
  const claimBy = async (format: Format): Promise<Found & { isMost: boolean }> => {
    const uploads = await format.claim(usable);
    const claimed = new Set(uploads.map(({ entry }) => entry));
    const others = usable.filter((entry) => !claimed.has(entry) && couldBeWork(entry));
    return {
      format,
      uploads: uploads.filter(({ leftOut }) => leftOut === undefined),
      strays: [
        ...straysAmong(entries, claimed, format),
        ...uploads.flatMap(({ entry, leftOut }) => (leftOut ? { path: entry.name, reason: leftOut } : [])),
      ],
      isMost: uploads.length >= Math.max(1, others.length),
    };
  };
  for (const format of LMS_FORMATS) {
    const found = await claimBy(format);
    if (found.isMost) return { ...found, listed: await format.list?.(usable) };
  }
  return claimBy(foldersOf(expectedSources(material).some(isJavaScript) ? isScript : isTypeScript));
}

function isOneSubmission({ format, uploads }: Found, material: PublicMaterial): boolean {
  const partsOf = (path: string): string[] => [posix.basename(path), path.replace(/\/.*/, "")].map(fold);
  const expected = new Set(["src", ...expectedSources(material).flatMap(partsOf)]);
  const handedOut = new Set(
    Object.keys({ ...material.projectFiles, ...material.preTests, ...material.template }).flatMap(partsOf),
  );
  const isOfProject = (name: string): boolean =>
    material.assignment.project !== undefined && (handedOut.has(fold(name)) || isScript(fold(name)));
  const names = uploads.map(({ entry }) => entry.name);
  const others = names.filter(
    (name) => !PARTS_OF_A_PROJECT.test(name) && !isTypeScript(fold(name)) && !isOfProject(name),
  );
  return format.id === FOLDERS && names.some((name) => expected.has(fold(name))) && others.length < 2;
}

/** Looks into a lone folder or zip, which is either a wrapper or the only student's work. */
async function findClass(node: TreeNode, material: PublicMaterial, wrappers: number = 0): Promise<Found> {
  const outer = await recognise(await entriesOf(node), material);
  const [only, ...others] = outer.uploads.map(({ entry }) => entry);
  if (outer.format.id !== FOLDERS || !only || others.length > 0 || wrappers === MOST_WRAPPERS) return outer;
  if (only.kind !== "folder" && !isZipName(only.name)) return outer;
  const inner = await findClass(only, material, wrappers + 1).catch((error: unknown) => {
    if (!(error instanceof Hold)) throw error;
  });
  if (!inner || isOneSubmission(inner, material)) return outer;
  const isNamedAsWrapper =
    nameWithoutExtension(only) === nameWithoutExtension(node) || /submissions$/i.test(only.name);
  if (inner.format.id === FOLDERS && inner.uploads.length < (isNamedAsWrapper ? 1 : 2)) return outer;
  const strays = inner.strays.map((stray) => ({ ...stray, path: `${only.name}/${stray.path}` }));
  return { ...inner, strays: [...outer.strays, ...strays] };
}

/**
 * Lists who handed in what. It reads work only to compare one student's attempts.
 * `leaveOut` is an output folder that may lie within. With `mayBeOne`, a single submission is a class of one.
 */
export async function readClass(
  path: string,
  material: PublicMaterial,
  { leaveOut, mayBeOne }: { leaveOut?: string; mayBeOne?: boolean } = {},
): Promise<Download> {
  const found = await findClass(await openPath(path, "the class", leaveOut), material).catch(
    (error: unknown) => {
      throw error instanceof Hold ? new InputError(`Cannot read the class: ${error.message}`) : error;
    },
  );
  if (isOneSubmission(found, material)) {
    const read = (): Promise<Submission> => readSubmission(path, material);
    const only = { id: "work", otherIds: [], partners: [], sources: [], read };
    if (mayBeOne) return { format: FOLDERS, handIns: [only], strays: [] };
    throw new InputError(
      `${path} is one submission, not a class. Use "shipshape grade" for it, or name the folder that holds one folder or zip for each student.`,
    );
  }
  if (found.uploads.length === 0) {
    throw new InputError(
      `${path} holds no submissions. Name the LMS's download, or a folder with one folder or zip for each student.`,
    );
  }
  const handIns: HandIn[] = [];
  for (const uploads of groupBy(found.uploads, ({ id }) => id).values()) {
    handIns.push(await handInOf(uploads, found.format, material));
  }
  return {
    format: found.format.id,
    handIns: withSafeIds(handIns.sort(byId)).sort(byId),
    strays: found.strays,
    listed: found.listed,
  };
}
