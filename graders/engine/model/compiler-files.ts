import type { Files } from "./files.js";
import { classify } from "./languages.js";
import type { PublicMaterial } from "./material.js";

const MOST_BASE64_CHARACTERS = 400_000;
const LOCK_FILE = /(^|\/)(package-lock|npm-shrinkwrap)\.json$/;

/** What the compiler may read besides the source: its settings, and an imported project's other code and JSON. */
export function compilerFiles(material: Pick<PublicMaterial, "typeSettings" | "projectFiles">): Files {
  const others = Object.entries(material.projectFiles ?? {})
    .filter(([path, raw]) => classify(path) && !LOCK_FILE.test(path) && raw.length <= MOST_BASE64_CHARACTERS)
    .map(([path, raw]) => [path, new TextDecoder().decode(Buffer.from(raw, "base64"))] as const);
  return { ...Object.fromEntries(others), ...material.typeSettings };
}
