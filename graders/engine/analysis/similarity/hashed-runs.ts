import type { Fingerprints, LineRange } from "../../model/similarity.js";

/** The hash of one run of tokens, and where the run stands. */
export interface HashedRun extends LineRange {
  hash: number;
}

/** Each run is stored as four 32-bit numbers: its hash, its file's index, and its first and last line. */
const RUN_BYTES = 16;

export function packRuns(runs: readonly HashedRun[]): Pick<Fingerprints, "files" | "data"> {
  const files = [...new Set(runs.map(({ file }) => file))];
  const data = Buffer.alloc(runs.length * RUN_BYTES);
  runs
    .flatMap(({ hash, file, firstLine, lastLine }) => [hash, files.indexOf(file), firstLine, lastLine])
    .forEach((value, index) => data.writeUInt32LE(value, index * 4));
  return { files, data: data.toString("base64") };
}

export function unpackRuns({ files, data }: Fingerprints): HashedRun[] {
  const bytes = Buffer.from(data, "base64");
  const runs: HashedRun[] = [];
  for (let start = 0; start + RUN_BYTES <= bytes.length; start += RUN_BYTES) {
    runs.push({
      hash: bytes.readUInt32LE(start),
      file: files[bytes.readUInt32LE(start + 4)] ?? "",
      firstLine: bytes.readUInt32LE(start + 8),
      lastLine: bytes.readUInt32LE(start + 12),
    });
  }
  return runs;
}
