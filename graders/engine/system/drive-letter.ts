/** Editors on Windows start terminals in `c:\`, and Vitest then takes one module for two. */
export function withUpperCaseDrive(absolutePath: string): string {
  return absolutePath.replace(/^[a-z](?=:[\\/])/, (letter) => letter.toUpperCase());
}
