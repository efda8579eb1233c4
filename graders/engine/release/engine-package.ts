import { createHash } from "node:crypto";
import { gzipSync } from "fflate";
import { packTar } from "modern-tar";
import { LINT_PACKAGES } from "../model/lint.js";
import { PACKAGE_ROOT } from "../system/package-root.js";
import { jsonFile, listFiles, readBundle, sortedEntries, type Bundle } from "./bundle.js";
import { pinned, readPackageInfo, type PackageInfo } from "../system/installed-packages.js";

export const SCHEMA_FILE = "rubric.schema.json";
const MARKING_APP = "dist/review/app.js";

/** The running Shipshape, as a package that npm installs from a file. */
export interface EnginePackage {
  /** Holds a hash of the content, because npm does not reinstall a tarball whose name is unchanged. */
  fileName: string;
  tarball: Buffer;
  info: PackageInfo;
  /** What the tarball holds. */
  files: Bundle;
}

/** Only the whole copy can make courses and kits. A kit's copy can only check, pack and grade one submission. */
export type EngineExtent = "whole" | "autograder" | "kit";

/** The dependencies that a kit does not install. A test compares this list with what the commands import. */
const STAFF_ONLY: readonly string[] = [
  "@dodona/dolos-core",
  "@hono/node-server",
  "cli-progress",
  "csv-parse",
  "csv-stringify",
  "diff",
  "hono",
  "luxon",
  "marked",
  "modern-tar",
  "open",
  "p-map",
  "parse5",
  "yaml",
];

/** The folders of dist/ that a kit leaves out. The same test checks that no student's command imports from them. */
const STAFF_FOLDERS: readonly string[] = [
  ...["analysis/similarity", "gradebook", "intake/downloads", "lms", "review"],
  ...["grading/audit", "grading/class", "grading/marking"],
  ...["release/gradescope", "release/import", "release/leaks"],
  ...["reports/class", "reports/html/overview", "reports/html/source", "reports/source"],
];

function namesToPack(extent: EngineExtent, { files = [] }: PackageInfo): string[] {
  if (extent === "whole")
    return files.flatMap((entry) => listFiles(PACKAGE_ROOT, entry.replace(/\/\*.*/, "")));
  const code = ["bin", "dist"].flatMap((folder) => listFiles(PACKAGE_ROOT, folder));
  const leftOut = extent === "kit" ? STAFF_FOLDERS.map((folder) => `dist/${folder}/`) : [MARKING_APP];
  const isKept = (name: string): boolean =>
    /\.c?js$/.test(name) && !leftOut.some((start) => name.startsWith(start));
  return [...code.filter(isKept), SCHEMA_FILE];
}

async function tarballOf(files: Bundle): Promise<Buffer> {
  const entries = sortedEntries(files).map(([name, body]) => ({
    header: {
      name: `package/${name}`,
      size: body.length,
      mode: name.startsWith("bin/") ? 0o755 : 0o644,
      mtime: new Date("2000-01-01T00:00:00Z"),
    },
    body,
  }));
  // Unlike Node's zlib, fflate gives the same bytes on every system.
  return Buffer.from(gzipSync(await packTar(entries), { mtime: 0 }));
}

/** The packages that a copy installs, each with the version in use. */
export function engineDependencies(extent: EngineExtent, { lints = false } = {}): Record<string, string> {
  const leftOut = [
    ...(extent === "kit" ? STAFF_ONLY : []),
    ...(extent === "whole" || lints ? [] : LINT_PACKAGES),
  ];
  const needed = Object.entries(readPackageInfo(PACKAGE_ROOT).dependencies ?? {}).filter(
    ([each]) => !leftOut.includes(each),
  );
  return pinned(Object.fromEntries(needed), PACKAGE_ROOT);
}

/** Packs Shipshape with no scripts or development dependencies, and pins each dependency to the version in use. */
export async function packEngine(extent: EngineExtent, { lints = false } = {}): Promise<EnginePackage> {
  const own = readPackageInfo(PACKAGE_ROOT);
  const { name, version, description, type, engines, bin, exports } = own;
  const dependencies = engineDependencies(extent, { lints });
  const manifest = { name, version, description, private: true, type, engines, bin, exports, dependencies };
  const content = readBundle(PACKAGE_ROOT, namesToPack(extent, own));

  const hash = createHash("sha256").update(jsonFile(manifest));
  for (const [file, bytes] of sortedEntries(content)) hash.update(`${file}\0${bytes.length}\0`).update(bytes);
  const digest = hash.digest("hex").slice(0, 12);
  const fileName = `${name}-${version}-${digest}.tgz`;
  // Once a test run has written a cache in node_modules, npm replaces a package only if its version differs.
  if (extent === "kit") manifest.version = `${version}-kit${digest}`;

  // A kit's launcher reads `packedAs` to find out whether the installed copy is out of date.
  const info = { ...manifest, files: extent === "whole" ? own.files : undefined, packedAs: fileName };
  const files = { ...content, "package.json": jsonFile(info) };
  return { fileName, tarball: await tarballOf(files), info, files };
}
