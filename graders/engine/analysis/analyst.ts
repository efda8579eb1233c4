import type { AuditPlan } from "../model/audit.js";
import type { Edit } from "../model/edits.js";
import { GraderError } from "../model/errors.js";
import type { Files } from "../model/files.js";
import type { Inspection, UnlistedMember } from "../model/inspection.js";
import type { PublicMaterial } from "../model/material.js";
import { ChildDied, ChildService } from "../system/child-service.js";
import type { AnalystApi } from "./analyst-process.js";
import type { ReferenceMaterial } from "./project.js";

const HEAP_MEGABYTES = 384;
const INSPECTION_SECONDS = 25;

/** A `Material` is a `PublicMaterial` too, but its secrets need not be copied for each submission. */
function publicPart({
  assignment,
  template,
  typeSettings,
  customRules,
  packagesFrom,
}: PublicMaterial): PublicMaterial {
  return { assignment, template, typeSettings, customRules, packagesFrom, preTests: {} };
}

/** Reads code without running it. The compiler lives in a process of its own, which a submission may wreck. */
export class Analyst {
  readonly #service: ChildService<AnalystApi> = new ChildService("analysis/analyst-process.js", {
    heapMegabytes: HEAP_MEGABYTES,
  });
  #last: Promise<unknown> = Promise.resolve();
  #closings: number = 0;

  constructor(private readonly inspectionSeconds: number = INSPECTION_SECONDS) {}

  /** For one piece of work, after which the process ends. */
  static async use<Value>(work: (analyst: Analyst) => Promise<Value>): Promise<Value> {
    const analyst = new Analyst();
    try {
      return await work(analyst);
    } finally {
      await analyst.close();
    }
  }

  /** Starts the process, and parses the assignment's libraries, while the caller does something else. */
  warmUp(material?: PublicMaterial): void {
    this.#service.warmUp();
    // Whatever goes wrong here goes wrong again in the first inspection, which reports it.
    if (material)
      this.#inTurn(() => this.#service.call("warmUp", publicPart(material))).catch(() => undefined);
  }

  /** `files` is `src/` with the given files. Rejects with `ChildDied` if the compiler cannot get through them. */
  inspect(material: PublicMaterial, files: Files): Promise<Inspection> {
    return this.#inTurn(async () => {
      try {
        return await this.#service.call(
          "inspect",
          { material: publicPart(material), files },
          this.inspectionSeconds,
        );
      } catch (error) {
        if (error instanceof ChildDied && !error.wasClosed) await this.#restart(material);
        throw error;
      }
    });
  }

  /** Only that part of an inspection, for code that can be trusted. */
  variants(material: PublicMaterial, files: Files): Promise<Inspection["variants"]> {
    return this.#inTurn(() => this.#service.call("variants", { material: publicPart(material), files }));
  }

  /** `files` are all the student's, their own tests included. */
  unlistedMembers(material: PublicMaterial, files: Files): Promise<UnlistedMember[]> {
    const work = { material: publicPart(material), files };
    return this.#inTurn(() => this.#service.call("unlistedMembers", work, this.inspectionSeconds));
  }

  /** InputError that says why, if an edit has gone stale. */
  applyEdits(files: Files, edits: readonly Edit[]): Promise<Files> {
    return this.#inTurn(() => this.#service.call("applyEdits", { files, edits }));
  }

  /** The template's `src/` and `tests/own/`. */
  stubs(material: ReferenceMaterial): Promise<Files> {
    return this.#inTurn(() => this.#service.call("stubs", material));
  }

  planAudit(material: ReferenceMaterial, waivers: readonly Edit[]): Promise<AuditPlan> {
    return this.#inTurn(() => this.#service.call("planAudit", { material, waivers }));
  }

  close(): Promise<void> {
    this.#closings++;
    return this.#service.close();
  }

  /** If a new process dies too, with no code to read, then the submission was not to blame. */
  async #restart(material: PublicMaterial): Promise<void> {
    await this.#service.call("warmUp", publicPart(material), INSPECTION_SECONDS).catch((error: unknown) => {
      throw error instanceof ChildDied
        ? new GraderError(`The compiler does not start. ${error.message}`)
        : error;
    });
  }

  /** One call at a time, so that its time limit is its own and its crash takes no other call with it. */
  #inTurn<Value>(call: () => Promise<Value>): Promise<Value> {
    const closings = this.#closings;
    const result = this.#last.then(() => {
      // A call that still waited must not start a process that nobody will close.
      if (closings !== this.#closings) throw new GraderError("The analyst was closed.");
      return call();
    });
    this.#last = result.catch(() => undefined);
    return result;
  }
}
