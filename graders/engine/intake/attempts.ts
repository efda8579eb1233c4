// Reads the work that one student's attempts amount to.
import { posix } from "node:path";
import { filterFiles, ownTestsOf, sourceOf } from "../model/files.js";
import type { PublicMaterial } from "../model/material.js";
import type { Submission } from "../model/submission.js";
import type { OpenUpload } from "./downloads/format.js";
import type { TreeNode } from "./files/tree.js";
import { about, Hold } from "./hold.js";
import { expectedSources } from "./layout/sites.js";
import { fold, isArchive, isCode, isTest, namesOf, someOf } from "./names.js";
import { readHandedIn } from "./submission.js";

/** The uploads that one student made at one time. */
export type Attempt = [OpenUpload, ...OpenUpload[]];

async function nodesOf(attempt: Attempt): Promise<TreeNode[]> {
  return (await Promise.all(attempt.map(async ({ contents }) => (await contents?.()) ?? []))).flat();
}

export function readAlone(attempt: Attempt, material: PublicMaterial): Promise<Submission> {
  return readHandedIn(() => nodesOf(attempt), material);
}

/** A "project" has a folder or an archive, or cannot be listed. A "document" has no code at all. */
async function kindOf(attempt: Attempt): Promise<"project" | "loose" | "document"> {
  const nodes = await about("The upload", () => nodesOf(attempt)).catch((error: unknown) => {
    if (!(error instanceof Hold)) throw error;
  });
  const isProject = ({ kind, name }: TreeNode): boolean =>
    kind !== "file" || isArchive(name) || !name.includes(".");
  if (!nodes || nodes.some(isProject)) return "project";
  return nodes.some(({ name }) => isCode(name)) ? "loose" : "document";
}

/** A second copy may be called "Queue (1).ts". */
function plainName({ name }: TreeNode): string {
  return fold(namesOf(name).find((each) => !/\(\d+\)|copy/i.test(each)) ?? name);
}

function withOlderFiles(work: Submission, names: readonly string[]): Submission {
  const note = `The newest copy of each file was taken, so ${someOf(names)} came from an earlier upload.`;
  return names.length === 0 ? work : { ...work, notes: [note, ...work.notes] };
}

/** Tests alone are no submission, so they are placed beside a stand-in for a source file, which is then dropped. */
async function readTests(nodes: TreeNode[], material: PublicMaterial): Promise<Submission> {
  const text = Buffer.from("export {};\n");
  const bytes = {
    size: text.length,
    isInMemory: true,
    read: (start: number, length: number) => text.subarray(start, start + length),
  };
  const standIns = expectedSources(material).map((path): TreeNode => ({
    kind: "file",
    name: posix.basename(path),
    open: () => Promise.resolve(bytes),
  }));
  const work = await readHandedIn(() => Promise.resolve([...nodes, ...standIns]), material);
  return work.kind === "held" ? work : { ...work, files: ownTestsOf(work.files), notes: [] };
}

/** Loose files are read together, since a test or a helper means nothing alone. */
async function readLoose(newestFirst: readonly Attempt[], material: PublicMaterial): Promise<Submission> {
  const [newest = [], ...earlier] = await Promise.all(newestFirst.map(nodesOf));
  const older: TreeNode[] = [];
  for (const upload of earlier) {
    const known = new Set([...newest, ...older].map(plainName));
    older.push(...upload.filter((node) => isCode(node.name) && !known.has(plainName(node))));
  }
  const nodes = [...newest, ...older];
  const isOnlyTests = nodes.every(({ name }) => isTest(name) || !isCode(name));
  const work = await (isOnlyTests
    ? readTests(nodes, material)
    : readHandedIn(() => Promise.resolve(nodes), material));
  // The student may have renamed a file, so that two versions of it now clash.
  const alone =
    work.kind === "held" ? await readHandedIn(() => Promise.resolve(newest), material) : undefined;
  if (alone && isComplete(alone, material)) return alone;
  return withOlderFiles(work, older.map(({ name }) => name).sort());
}

function isComplete(work: Submission, material: PublicMaterial): boolean {
  return work.kind === "ready" && expectedSources(material).every((path) => path in work.files);
}

/** A whole project replaces the earlier source, so that a file which the student deleted stays deleted. */
async function addUp(attempts: readonly Attempt[], material: PublicMaterial): Promise<Submission> {
  const kinds = await Promise.all(attempts.map(kindOf));
  const last = kinds.findLastIndex((kind) => kind !== "document");
  const latest = attempts[last] ?? attempts.at(-1);
  if (!latest) return { kind: "ready", files: {}, notes: [] };
  const isLoose = kinds[last] === "loose";
  const first = isLoose ? kinds.lastIndexOf("project") + 1 : last;
  const loose = attempts.filter((_, index) => index >= first && kinds[index] === "loose");
  const work = await (isLoose ? readLoose(loose.reverse(), material) : readAlone(latest, material));
  if (work.kind === "held" || kinds.slice(0, Math.max(0, first)).every((kind) => kind === "document"))
    return work;

  const isWholeProject = !isLoose && isComplete(work, material);
  if (isWholeProject && Object.keys(ownTestsOf(work.files)).length > 0) return work;
  const earlier = await addUp(attempts.slice(0, first), material);
  if (earlier.kind === "held") {
    const reason = `The latest upload lacks some files, and an earlier one cannot be read. ${earlier.reason}`;
    return isComplete(work, material) ? work : { ...earlier, reason };
  }
  const kept = filterFiles(
    isWholeProject ? ownTestsOf(earlier.files) : earlier.files,
    (path) => !(path in work.files),
  );
  return withOlderFiles({ ...work, files: { ...kept, ...work.files } }, Object.keys(kept).sort());
}

/** For an LMS in which each upload adds to those before it: the newest copy of each file. */
export async function readCombined(
  attempts: readonly Attempt[],
  material: PublicMaterial,
): Promise<Submission> {
  const work = await addUp(attempts, material);
  if (work.kind === "held" || Object.keys(sourceOf(work.files)).length > 0) return work;
  // With no source at all, the last upload is read as any other submission, which gives the reason to hold it.
  return readHandedIn(async () => (await Promise.all(attempts.slice(-1).map(nodesOf))).flat(), material);
}
