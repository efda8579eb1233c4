import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { InputError } from "../model/errors.js";

const MOST = { files: 5000, megabytes: 100 };
const CLUTTER =
  /^(node_modules|\.DS_Store|Thumbs\.db|desktop\.ini|\.eslintcache|\._.*|.*~|.*\.(tsbuildinfo|swp))$/;

/**
 * The files of an npm project, byte for byte, by relative path. Dot files count, since they hold configuration.
 * Dot folders such as .git do not, nor do installed packages. A folder that is absent has none.
 */
export function readProjectFolder(
  root: string,
  isWanted: (name: string) => boolean = () => true,
): Record<string, Buffer> {
  const files: Record<string, Buffer> = {};
  let [entries, bytes] = [0, 0];
  const visit = (name: string): void => {
    const stats = statSync(path.join(root, name), { throwIfNoEntry: false });
    bytes += stats?.isFile() ? stats.size : 0;
    if (++entries > MOST.files || bytes > MOST.megabytes * 2 ** 20) {
      throw new InputError(
        `${root} is over the limit of ${MOST.files} files or ${MOST.megabytes} MB, at ${name}. Take out what the tests do not need.`,
      );
    }
    if (stats?.isFile()) files[name] = readFileSync(path.join(root, name));
    if (!stats?.isDirectory() || path.posix.basename(name).startsWith(".")) return;
    for (const entry of readdirSync(path.join(root, name)).sort()) {
      const inside = path.posix.join(name, entry);
      if (!CLUTTER.test(entry) && isWanted(inside)) visit(inside);
    }
  };
  visit("");
  return files;
}
