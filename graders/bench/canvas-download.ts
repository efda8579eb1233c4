import { posix } from "node:path";
import type { Files } from "../engine/model/files.js";
import { renamed, zipOf, type Contents } from "./submissions.js";

function asUtf16(files: Files): Contents {
  const encode = (text: string): Buffer => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [file, encode(text)]));
}

/** The ways in which students upload their files. All but `corrupt` must get the same score. */
const PACKINGS = {
  plain: (files) => ({ "battleship.zip": zipOf(files) }),
  wrapped: (files) => ({
    "hw (1).zip": zipOf({
      ...renamed(files, (file) => `hw (1)/hw/${file}`),
      "__MACOSX/hw (1)/hw/src/._Board.ts": "\0",
      "hw (1)/hw/node_modules/left-over/src/Board.ts": "export {};",
    }),
  }),
  zipInZip: (files) => ({ "final.zip": zipOf({ "final (2).zip": zipOf(files) }) }),
  fromWindows: (files) => ({
    "Battleship.zip": zipOf(renamed(asUtf16(files), (file) => file.replaceAll("/", "\\"))),
  }),
  loose: (files) => renamed(files, (file) => posix.basename(file).replace(".", "-1.")),
  corrupt: (files) => ({ "battleship.zip": zipOf(files).subarray(0, 500) }),
} as const satisfies Record<string, (files: Files) => Contents>;

export type Packing = keyof typeof PACKINGS;

export interface Upload {
  /** Canvas's user id. */
  id: string;
  login: string;
  files: Files;
  packing: Packing;
  isLate?: boolean;
}

/** The zip that Canvas's "Download Submissions" gives. */
export function canvasDownload(uploads: readonly Upload[]): Uint8Array {
  let attachment = 50_000;
  const entries = uploads.flatMap(({ id, login, files, packing, isLate }) =>
    Object.entries(
      renamed(
        PACKINGS[packing](files),
        (file) => `${login}_${isLate ? "LATE_" : ""}${id}_${++attachment}_${file}`,
      ),
    ),
  );
  return zipOf(Object.fromEntries(entries));
}
