import { realpathSync } from "node:fs";

/** Editors on Windows start terminals in `c:\`, and Vitest then loads each module twice. */
export function withUpperCaseDrive(absolutePath: string): string {
  return absolutePath.replace(/^[a-z](?=:[\\/])/, (letter) => letter.toUpperCase());
}

/**
 * Spells an existing path as Vite does, because Node's permissions and Vitest compare paths as text.
 * Links, short names and `subst` drives are resolved, but a network drive keeps its letter.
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
