// The folder that `canvas pull` writes: a folder for each hand-in, and this list of the class.
import { z } from "zod";
import type { ListedStudent } from "../../model/class-intake.js";
import { InputError } from "../../model/errors.js";
import type { Upload } from "../lms.js";

export const PULL_FILE = "canvas-pull.json";
/** The id of the first student who has the work, and a hash of what they handed in. */
export const WORK_FOLDER: RegExp = /^\d+-[\da-f]{8}$/;

const optionalText = z.string().optional();
const optionalTime = z.iso.datetime({ offset: true }).optional();

const pullShape = z.object({
  schemaVersion: z.literal(1),
  assignment: z.string(),
  /** False while the first pull is under way. */
  finished: z.boolean(),
  students: z.array(
    z.object({
      id: z.string().regex(/^\d+$/),
      name: optionalText,
      otherIds: z.array(z.string()),
      group: optionalText,
      due: optionalTime,
      /** Set only where Canvas's view does not follow from the hand-in time and the deadline. */
      markedLate: z.boolean().optional(),
      excused: z.boolean().optional(),
      work: z
        .object({
          folder: z.string(),
          submitted: z.iso.datetime({ offset: true }),
          files: z.array(z.string()),
        })
        .optional(),
    }),
  ),
});

export type Pull = z.infer<typeof pullShape>;
export type PulledStudent = Pull["students"][number];

/** Undefined if it is damaged. */
export function parsePull(text: string): Pull | undefined {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (Number((data as Partial<Pull> | null)?.schemaVersion) > 1)
    throw new InputError(
      `A newer Shipshape wrote ${PULL_FILE}. Install that version, or pull into another folder.`,
    );
  return pullShape.safeParse(data).data;
}

/** Undefined if the download is not a pull. */
export async function readPull(
  names: readonly string[],
  readText: (name: string) => Promise<string>,
): Promise<{ uploads: Upload[]; listed: ListedStudent[] } | undefined> {
  if (!names.includes(PULL_FILE)) return undefined;
  const pull = parsePull(await readText(PULL_FILE));
  if (!pull?.finished) {
    throw new InputError(
      `${pull ? "The pull from Canvas has not finished" : `${PULL_FILE} is damaged`}. Run "shipshape canvas pull" again: it fetches only what is missing.`,
    );
  }
  const { assignment, students } = pull;
  const uploads = students.flatMap(({ id, name, work }): Upload | [] => {
    if (!work) return [];
    const { folder, submitted, files } = work;
    return { id, name, entry: folder, submitted, origin: { assignment, submitted, files } };
  });
  return { uploads, listed: students };
}
