import type { DownloadFormat, Lms, Upload } from "../../lms/lms.js";
import type { ListedStudent } from "../../model/class-intake.js";
import { groupBy } from "../../model/group-by.js";
import { decodeText } from "../../system/decode-text.js";
import { contentsOf, readWhole, type TreeNode } from "../files/tree.js";
import { about, Hold } from "../hold.js";
import { LIMITS, MEGABYTE } from "../limits.js";

/** An upload with the means to read it. */
export interface OpenUpload extends Omit<Upload, "entry"> {
  entry: TreeNode;
  /** The student's files, under the names that the student gave them. Absent for the LMS's own receipt. */
  contents?: () => Promise<TreeNode[]>;
}

/** One way in which a class's work is laid out: an LMS's download, or plain folders. */
export interface Format extends Pick<Lms, "id" | "title">, Pick<DownloadFormat, "ownFiles" | "uploadsAddUp"> {
  /** The entries that are named in this format's way. */
  claim(entries: readonly TreeNode[]): OpenUpload[] | Promise<OpenUpload[]>;
  list?(entries: readonly TreeNode[]): Promise<ListedStudent[] | undefined>;
}

function opened(upload: Upload, entry: TreeNode): OpenUpload {
  const { file: name, isReceipt } = upload;
  const contents = (): Promise<TreeNode[]> =>
    name ? Promise.resolve([{ ...entry, name }]) : contentsOf(entry);
  return { ...upload, entry, contents: isReceipt ? undefined : contents };
}

function byName(entries: readonly TreeNode[]): Map<string, TreeNode[]> {
  return groupBy(entries, ({ name }) => name);
}

export function formatOf({ id, title }: Lms, download: DownloadFormat): Format {
  const { ownFiles, uploadsAddUp } = download;
  const textReader =
    (named: ReadonlyMap<string, TreeNode[]>) =>
    (name: string): Promise<string> =>
      about(name, async () => {
        const entry = named.get(name)?.[0];
        if (entry?.kind !== "file") throw new Hold("is not a file. Download the class again.");
        const megabytes = ownFiles?.includes(name) ? LIMITS.classMetadataMegabytes : LIMITS.fileMegabytes;
        return decodeText(await readWhole(entry, megabytes * MEGABYTE)).text;
      });
  const claim = async (entries: readonly TreeNode[]): Promise<OpenUpload[]> => {
    const named = byName(entries);
    const reason = `is listed in ${ownFiles?.[0]} but is not in the download. Download the class again.`;
    return (await download.parse([...named.keys()], textReader(named))).flatMap((upload) => {
      const nodes = named.get(upload.entry) ?? [{ kind: "refused", name: upload.entry, reason }];
      return nodes.map((node) => opened(upload, node));
    });
  };
  const list = async (entries: readonly TreeNode[]): Promise<ListedStudent[] | undefined> => {
    const named = byName(entries);
    return download.list?.([...named.keys()], textReader(named));
  };
  return { id, title, ownFiles, uploadsAddUp, claim, list };
}
