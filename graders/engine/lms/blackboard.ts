import type { Lms, Upload } from "./lms.js";

// Lab 1_student01_attempt_2026-10-05-21-14-07.txt is the receipt for …21-14-07_queue.ts
const PATTERN =
  /^(?<owner>.+?_.+?)_\p{L}+_(?<day>\d{4}-\d\d-\d\d)-(?<time>\d\d-\d\d-\d\d)(?:\.txt|_(?<file>.+))$/su;
const NAME_LINE = /^[^:\n]*: *(?<name>.*?) *\((?<user>[^()\n]+)\) *$/u;
const FILE_LINES = /^\t+Original filename: *(.+)\n\t+Filename: *(.+)$/gm;

interface Entry {
  entry: string;
  /** The assignment's title and the user name, either of which may hold an underscore. */
  owner: string;
  submitted: string;
  file?: string;
}

interface Receipts {
  people: Map<string, { id: string; name?: string }>;
  /** By the name in the download, in which Blackboard escapes some characters. */
  originalNames: Map<string, string>;
}

function parseName(entry: string): Entry[] {
  const { owner, day, time, file } = PATTERN.exec(entry)?.groups ?? {};
  return owner && time ? [{ entry, owner, file, submitted: `${day}T${time.replaceAll("-", ":")}` }] : [];
}

async function readReceipts(
  entries: readonly Entry[],
  readText: (name: string) => Promise<string>,
): Promise<Receipts> {
  const receipts: Receipts = { people: new Map(), originalNames: new Map() };
  for (const { entry, owner } of entries.filter(({ file }) => file === undefined)) {
    const text = await readText(entry).catch(() => "");
    const { name, user } = NAME_LINE.exec(text.trimStart().split("\n", 1)[0] ?? "")?.groups ?? {};
    if (user && owner.endsWith(`_${user}`)) receipts.people.set(owner, { id: user, name: name || undefined });
    for (const [, original = "", stored = ""] of text.matchAll(FILE_LINES)) {
      // The receipt also holds the student's comment, which must not be able to rename another student's files.
      if (stored.startsWith(`${owner}_`))
        receipts.originalNames.set(stored.trim(), original.trim().replace(/.*[\\/]/, ""));
    }
  }
  return receipts;
}

/** The assignment's title and the underscore after it. With no receipt to show it, it is the prefix that all entries share. */
function titleOf(owners: readonly string[], { people }: Receipts): string {
  for (const [owner, { id }] of people) return owner.slice(0, -id.length);
  let title = owners[0] ?? "";
  do title = title.slice(0, title.lastIndexOf("_", title.length - 2) + 1);
  while (title.length > 1 && !owners.every((owner) => owner.startsWith(title)));
  return title;
}

export const blackboard: Lms = {
  id: "blackboard",
  title: "Blackboard",
  download: {
    description: "A Blackboard download",
    async parse(names, readText) {
      const entries = names.flatMap(parseName);
      const receipts = await readReceipts(entries, readText);
      const owners = entries.map(({ owner }) => owner);
      const title = titleOf(owners, receipts);
      return entries.map(({ entry, owner, submitted, file }): Upload => ({
        ...(receipts.people.get(owner) ?? {
          id: owner.startsWith(title) ? owner.slice(title.length) : owner,
        }),
        submitted,
        entry,
        file: receipts.originalNames.get(entry) || file,
        isReceipt: file === undefined,
      }));
    },
  },
};
