import type { Fingerprints, LineRange } from "../../model/similarity.js";

/** The hash of one run of tokens, and where the run stands. */
export interface Print extends LineRange {
  hash: number;
}

/** Each print is stored as four 32-bit numbers: its hash, its file's index, and its first and last line. */
const PRINT_BYTES = 16;

export function packPrints(prints: readonly Print[]): Pick<Fingerprints, "files" | "data"> {
  const files = [...new Set(prints.map(({ file }) => file))];
  const data = Buffer.alloc(prints.length * PRINT_BYTES);
  prints
    .flatMap(({ hash, file, firstLine, lastLine }) => [hash, files.indexOf(file), firstLine, lastLine])
    .forEach((value, index) => data.writeUInt32LE(value, index * 4));
  return { files, data: data.toString("base64") };
}

export function unpackPrints({ files, data }: Fingerprints): Print[] {
  const bytes = Buffer.from(data, "base64");
  const prints: Print[] = [];
  for (let start = 0; start + PRINT_BYTES <= bytes.length; start += PRINT_BYTES) {
    prints.push({
      hash: bytes.readUInt32LE(start),
      file: files[bytes.readUInt32LE(start + 4)] ?? "",
      firstLine: bytes.readUInt32LE(start + 8),
      lastLine: bytes.readUInt32LE(start + 12),
    });
  }
  return prints;
}
