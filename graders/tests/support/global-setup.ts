import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/**
 * Gives the run one folder for all its scratch folders. A test file removes its own in `afterAll`, but Vitest
 * leaves that out for a file that fails to load or whose tests are all filtered out.
 */
export function setup(): (() => void) | undefined {
  // Vitest calls this again for each project.
  if (process.env.SHIPSHAPE_TEST_SCRATCH) return undefined;
  const folder = mkdtempSync(path.join(tmpdir(), "shipshape-"));
  // Some tests run code as an unprivileged user, who must be able to reach a folder in this one.
  chmodSync(folder, 0o711);
  process.env.SHIPSHAPE_TEST_SCRATCH = folder;
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  // On Ctrl+C, Vitest exits without a teardown.
  process.once("exit", remove);
  return remove;
}
