import { filterFiles, SOURCE_FOLDER, type Files } from "../../model/files.js";
import type { Fingerprints } from "../../model/similarity.js";
import { ChildDied, ChildService } from "../../system/child-service.js";
import { engineFingerprint, fingerprint } from "../../system/fingerprint.js";
import type { FingerprinterApi } from "./fingerprinter-process.js";

type Prints = Pick<Fingerprints, "files" | "data">;

const HEAP_MEGABYTES = 384;

/** Own tests are left out, since the template's TODOs make them alike. */
function sourceOf(files: Files): Files {
  return filterFiles(files, (path) => path.startsWith(SOURCE_FOLDER) && !path.endsWith(".json"));
}

/** Makes fingerprints in a process of its own, which starts only when it is needed. */
export class Fingerprinter {
  readonly #child = new ChildService<FingerprinterApi>("analysis/similarity/fingerprinter-process.js", {
    heapMegabytes: HEAP_MEGABYTES,
  });
  readonly #template: Files;
  #isStarted: boolean = false;
  #queue: Promise<unknown> = Promise.resolve();

  /** `seconds` bounds the time for one submission, since some code takes the parser for ever. */
  constructor(
    template: Files,
    private readonly seconds: number = 20,
  ) {
    this.#template = sourceOf(template);
  }

  /** Gives `kept` back if it still fits. Source that cannot be parsed has no fingerprints. */
  async fingerprint(submitted: Files, kept?: Fingerprints): Promise<Fingerprints> {
    const files = sourceOf(submitted);
    const key = fingerprint([engineFingerprint(), this.#template, files]);
    if (kept?.key === key) return kept;
    // One at a time, so that a submission that ends the process takes no other with it.
    const prints = this.#queue.then(() => this.#printsOf(files));
    this.#queue = prints.catch(() => undefined);
    return { schemaVersion: 1, key, ...(await prints) };
  }

  close(): Promise<void> {
    return this.#child.close();
  }

  async #printsOf(files: Files): Promise<Prints> {
    const template = this.#template;
    // A first call with no files keeps the start out of the time limit, and lets a fault of ours be thrown.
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
