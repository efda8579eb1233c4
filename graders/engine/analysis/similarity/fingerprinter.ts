import { filterFiles, isSourcePath, type Files } from "../../model/files.js";
import { isScript } from "../../model/languages.js";
import type { Fingerprints } from "../../model/similarity.js";
import { ChildService } from "../../system/child-service.js";
import { ChildDied } from "../../system/child.js";
import { engineFingerprint, fingerprint } from "../../system/fingerprint.js";
import type { FingerprinterApi } from "./fingerprinter-process.js";

type PackedRuns = Pick<Fingerprints, "files" | "data">;

const HEAP_MEGABYTES = 384;

/** Own tests are left out, since the template's TODOs make them alike. */
function sourceOf(files: Files): Files {
  return filterFiles(files, (path) => isSourcePath(path) && isScript(path));
}

/** Makes fingerprints in a process of its own, which starts only when it is needed. */
export class Fingerprinter {
  readonly #child = new ChildService<FingerprinterApi>({
    entry: "analysis/similarity/fingerprinter-process.js",
    heapMegabytes: HEAP_MEGABYTES,
  });
  readonly #template: Files;
  #isStarted: boolean = false;
  #queue: Promise<unknown> = Promise.resolve();

  /** `seconds` limits the time for one submission, because some code is extremely slow to parse. */
  constructor(
    template: Files,
    private readonly seconds: number = 20,
  ) {
    this.#template = sourceOf(template);
  }

  /** Returns `kept` if it is still up to date. Source that cannot be parsed has no fingerprints. */
  async fingerprint(submitted: Files, kept?: Fingerprints): Promise<Fingerprints> {
    const files = sourceOf(submitted);
    const key = fingerprint([engineFingerprint(), this.#template, files]);
    if (kept?.key === key) return kept;
    // Submissions are queued, so that one that crashes the process does not affect another.
    const runs = this.#queue.then(() => this.#runsOf(files));
    this.#queue = runs.catch(() => undefined);
    return { schemaVersion: 1, key, ...(await runs) };
  }

  close(): Promise<void> {
    return this.#child.release();
  }

  async #runsOf(files: Files): Promise<PackedRuns> {
    const template = this.#template;
    // An empty first call keeps start-up out of the time limit, and throws if the process itself is broken.
    if (!this.#isStarted) await this.#child.call("fingerprint", { files: {}, template });
    this.#isStarted = true;
    try {
      return await this.#child.call("fingerprint", { files, template }, this.seconds);
    } catch (error) {
      if (!(error instanceof ChildDied)) throw error;
      this.#isStarted = false;
      return { files: [], data: "" };
    }
  }
}
