import { zipSync, type ZipOptions } from "fflate";
import { sortedEntries, type Bundle } from "./bundle.js";

const UNIX = 3;
const REGULAR_FILE = 0o100000;

/** Equal files give equal bytes. A file that begins with `#!` is marked as a program. */
export function zipOf(files: Bundle): Uint8Array {
  const entries = sortedEntries(files).map(([name, content]): [string, [Buffer, ZipOptions]] => {
    const mode = content.subarray(0, 2).toString() === "#!" ? 0o755 : 0o644;
    return [name, [content, { os: UNIX, attrs: (REGULAR_FILE | mode) * 0x10000 }]];
  });
  // A zip holds local time, so this date is the same in every time zone.
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0, 1) });
}
