import { digest, KIT_FOLDER, RECORD_FILE, recordSchema } from "../../system/kit-record.js";
import type { Listing } from "../files/listing.js";
import { contentsOf, readWhole, type TreeNode } from "../files/tree.js";
import { LIMITS, MEGABYTE } from "../limits.js";

/** A submission that was made in a released kit. A student can edit its record, so that affects only notes. */
export interface Kit {
  isAsReleased(path: string, text: string): boolean;
}

/** npm rewrites this file, so a change to it is not the student's. */
const LOCK_FILE = "package-lock.json";

async function digestsIn(folder: TreeNode): Promise<Record<string, string>> {
  const record = (await contentsOf(folder)).find(({ name }) => `${KIT_FOLDER}/${name}` === RECORD_FILE);
  if (record?.kind !== "file") return {};
  const text = (await readWhole(record, LIMITS.fileMegabytes * MEGABYTE)).toString();
  return recordSchema.parse(JSON.parse(text)).digests;
}

export async function kitAt(root: string, { junk }: Listing): Promise<Kit | undefined> {
  const folder = junk.get(root + KIT_FOLDER);
  if (!folder) return undefined;
  const digests = await digestsIn(folder).catch((): Record<string, string> => ({}));
  return { isAsReleased: (path, text) => path === LOCK_FILE || digests[path] === digest(Buffer.from(text)) };
}
