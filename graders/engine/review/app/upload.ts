import { zipSync } from "fflate";
import { MOST_UPLOAD_MEGABYTES } from "../protocol.js";

const NEVER_GRADED = /(^|\/)(node_modules|\.git)\//;

function refuseIfLarge(files: readonly File[]): void {
  if (files.reduce((sum, { size }) => sum + size, 0) < MOST_UPLOAD_MEGABYTES * 2 ** 20) return;
  throw new Error(`That is over ${MOST_UPLOAD_MEGABYTES} MB. Use "shipshape adjust --replace" for it.`);
}

/** The zip that was chosen, or one made of the chosen folder. The server is sent files and never a path. */
export async function chosenZip(data: FormData): Promise<Blob> {
  const chosen = (name: string): File[] =>
    data.getAll(name).filter((each): each is File => each instanceof File && each.name !== "");
  const [zip] = chosen("zip");
  const files = chosen("folder").filter(({ webkitRelativePath }) => !NEVER_GRADED.test(webkitRelativePath));
  if (Number(zip !== undefined) + Number(files.length > 0) !== 1)
    throw new Error("Choose either a zip or a folder.");
  refuseIfLarge(zip ? [zip] : files);
  if (zip) return zip;
  const entries = await Promise.all(
    files.map(async (file) => [file.webkitRelativePath, new Uint8Array(await file.arrayBuffer())] as const),
  );
  return new Blob([new Uint8Array(zipSync(Object.fromEntries(entries), { level: 0 }))]);
}
