import { realpathSync } from "node:fs";

/** Editors on Windows start terminals in `c:\`, and Vitest then takes one module for two. */
export function withUpperCaseDrive(absolutePath: string): string {
  return absolutePath.replace(/^[a-z](?=:[\\/])/, (letter) => letter.toUpperCase());
}

/**
 * The spelling that Vite will settle on for an existing path. Node's permissions and Vitest compare paths as text,
 * so ours must be the same: through links, short names and `subst`, but with a network drive's letter kept.
 */
export function settledPath(absolutePath: string): string {
  try {
    const real = realpathSync.native(absolutePath);
    if (!real.startsWith("\\\\")) return withUpperCaseDrive(real);
  } catch {
    // The native call fails on some virtual drives.
  }
  return withUpperCaseDrive(realpathSync(absolutePath));
}
