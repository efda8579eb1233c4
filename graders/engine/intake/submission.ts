import type { PublicMaterial } from "../model/material.js";
import type { Submission } from "../model/submission.js";
import { openPath } from "./files/disk.js";
import { Listing } from "./files/listing.js";
import { contentsOf, type TreeNode } from "./files/tree.js";
import { isZipName, openZip, zipBudget } from "./files/zip.js";
import { about, Hold } from "./hold.js";
import { arrange } from "./layout/arrange.js";
import type { Arrangement } from "./layout/arrangement.js";
import { noWork, refuseOtherArchives } from "./layout/no-work.js";
import { expectedSources } from "./layout/sites.js";
import { LIMITS } from "./limits.js";

function isStarted({ files }: Arrangement, { template }: PublicMaterial): boolean {
  return Object.entries(files).some(([path, text]) => text !== template[path]);
}

/** An archive beside a real project is an old hand-in or a backup, unless nothing was written in that project. */
function canIgnoreArchives(work: Arrangement, material: PublicMaterial): boolean {
  return !work.isLoose && (isStarted(work, material) || work.expectsArchives);
}

async function findWork(handedIn: TreeNode[], material: PublicMaterial): Promise<Arrangement> {
  const budget = zipBudget(LIMITS.zipEntries);
  const [only] = handedIn;
  // A download may have lost its extension.
  const isOneZip =
    handedIn.length === 1 && only?.kind === "file" && (isZipName(only.name) || !only.name.includes("."));
  const nodes = isOneZip ? await about(only.name, () => openZip(only, budget)) : handedIn;
  let listing = await Listing.of(nodes);
  let work = await arrange(listing, material);
  if (work && canIgnoreArchives(work, material)) return work;
  if (listing.files.some(({ path }) => isZipName(path))) {
    listing = await Listing.of(nodes, budget);
    work = await arrange(listing, material);
  }
  const isComplete = expectedSources(material).every((path) => work?.files[path] !== undefined);
  if (!work || !isComplete || !isStarted(work, material)) refuseOtherArchives(listing);
  if (!work) throw noWork(listing, material);
  return work;
}

/** Reads the files and folders that one student handed in. Whatever is wrong with them makes it "held". */
export async function readHandedIn(
  list: () => Promise<TreeNode[]>,
  material: PublicMaterial,
): Promise<Submission> {
  try {
    const { files, notes } = await findWork(await about("The submission", list), material);
    return { kind: "ready", files, notes };
  } catch (error) {
    if (error instanceof Hold) return { kind: "held", reason: error.message, notes: [] };
    throw error;
  }
}

/** Reads a folder, a zip or one source file, in memory. Throws only if there is nothing at `path`. */
export async function readSubmission(path: string, material: PublicMaterial): Promise<Submission> {
  const node = await openPath(path, "the submission");
  return readHandedIn(() => contentsOf(node), material);
}
