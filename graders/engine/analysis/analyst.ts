import pLimit, { type LimitFunction } from "p-limit";
import type { AuditPlan } from "../model/audit.js";
import type { Edit } from "../model/edits.js";
import { GraderError } from "../model/errors.js";
import type { Files } from "../model/files.js";
import type { Inspection, InspectionSetting, UnlistedMember } from "../model/inspection.js";
import type { SourceLocation } from "../model/item.js";
import type { LintReports } from "../model/lint.js";
import type { Material } from "../model/material.js";
import type { CountedSource } from "../model/work.js";
import { ChildService } from "../system/child-service.js";
import { ChildDied } from "../system/child.js";
import { ANALYST, PROJECT_ANALYST } from "./analyst-kinds.js";
import type { AnalystApi } from "./analyst-process.js";
import type { LintWork } from "./lint/lint.js";
import type { AuditMaterial } from "./mutators/plan.js";
import type { ReferenceMaterial } from "./project.js";

const INSPECTION_SECONDS = 25;

/** Reads code without running it. The compiler lives in a process of its own, since a submission can crash it. */
export class Analyst {
  #service: ChildService<AnalystApi> = new ChildService(ANALYST);
  #hasProjectHeap: boolean = false;
  readonly #limit: LimitFunction = pLimit(1);
  #closings: number = 0;

  constructor(private readonly inspectionSeconds: number = INSPECTION_SECONDS) {}

  /** For one piece of work, after which the analyst is closed. */
  static async use<Value>(work: (analyst: Analyst) => Promise<Value>): Promise<Value> {
    const analyst = new Analyst();
    try {
      return await work(analyst);
    } finally {
      await analyst.close();
    }
  }

  /** Starts the process, and parses the assignment's libraries, while the caller does something else. */
  warmUp(setting?: InspectionSetting): void {
    if (!setting?.assignment.project) this.#service.warmUp();
    // Whatever goes wrong here goes wrong again in the first inspection, which reports it.
    if (setting) this.#inTurn(() => this.#service.call("warmUp", setting), setting).catch(() => undefined);
  }

  /** `files` is the source with the given files. Rejects with `ChildDied` if the compiler cannot get through them. */
  inspect(setting: InspectionSetting, files: Files): Promise<Inspection> {
    return this.#inTurn(async () => {
      try {
        return await this.#service.call("inspect", { setting, files }, this.inspectionSeconds);
      } catch (error) {
        // A rule that threw or was stopped may have left the compiler in any state.
        if (!(error instanceof ChildDied)) await this.#service.close();
        else if (!error.wasClosed) await this.#restart(setting);
        throw error;
      }
    }, setting);
  }

  /** Rejects with `ChildDied` if ESLint cannot get through the code, and with an `InputError` for a broken config. */
  lint(work: LintWork): Promise<LintReports> {
    return this.#inTurn(() => this.#service.call("lint", work, this.inspectionSeconds));
  }

  /** The source with calls of the work counter written into it. */
  countWork(source: Files): Promise<CountedSource> {
    return this.#inTurn(() => this.#service.call("countWork", source, this.inspectionSeconds));
  }

  /** Only that part of an inspection, for code that can be trusted. */
  variants(setting: InspectionSetting, files: Files): Promise<Inspection["variants"]> {
    return this.#inTurn(() => this.#service.call("variants", { setting, files }), setting);
  }

  /** `files` are all the student's, their own tests included. */
  unlistedMembers(setting: InspectionSetting, files: Files): Promise<UnlistedMember[]> {
    const work = { setting, files };
    return this.#inTurn(() => this.#service.call("unlistedMembers", work, this.inspectionSeconds), setting);
  }

  /** InputError that says why, if an edit has gone stale. */
  applyEdits(files: Files, edits: readonly Edit[]): Promise<Files> {
    return this.#inTurn(() => this.#service.call("applyEdits", { files, edits }));
  }

  /** The template's source and own tests. */
  stubs(material: ReferenceMaterial): Promise<Files> {
    return this.#inTurn(() => this.#service.call("stubs", material), material);
  }

  staffTestProblems(material: Material): Promise<string[]> {
    return this.#inTurn(() => this.#service.call("staffTestProblems", material), material);
  }

  unawaitedAssertions(testFiles: Files): Promise<SourceLocation[]> {
    return this.#inTurn(() => this.#service.call("unawaitedAssertions", testFiles));
  }

  planAudit(material: AuditMaterial, waivers: readonly Edit[]): Promise<AuditPlan> {
    return this.#inTurn(() => this.#service.call("planAudit", { material, waivers }), material);
  }

  close(): Promise<void> {
    this.#closings++;
    return this.#service.release();
  }

  /** Frees its memory at once, where `close` may leave the process for another analyst. */
  endProcess(): Promise<void> {
    return this.#service.close();
  }

  /** If a new process crashes too, with no code to read, then the submission was not the cause. */
  async #restart(setting: InspectionSetting): Promise<void> {
    await this.#service.call("warmUp", setting, INSPECTION_SECONDS).catch((error: unknown) => {
      throw error instanceof ChildDied
        ? new GraderError(`The compiler does not start. ${error.message}`)
        : error;
    });
  }

  /** One call at a time, so that its time limit is its own and its crash takes no other call with it. */
  #inTurn<Value>(call: () => Promise<Value>, about?: Pick<InspectionSetting, "assignment">): Promise<Value> {
    const closings = this.#closings;
    return this.#limit(async () => {
      if (about?.assignment.project && !this.#hasProjectHeap) {
        await this.#service.close();
        this.#service = new ChildService(PROJECT_ANALYST);
        this.#hasProjectHeap = true;
      }
      // A call that still waited must not start a process that nobody will close.
      if (closings !== this.#closings) throw new GraderError("The analyst was closed.");
      return call();
    });
  }
}
