import { readFileSync, writeFileSync } from "node:fs";
import { scratch } from "../../../tests/support/shipshape.js";
import type { AdjustmentText } from "../../gradebook/adjustment.js";
import { keepingEarlier, type ClassRecord, type StoredWork } from "../../gradebook/class-record.js";
import { readEarlierClass } from "../../gradebook/earlier-class.js";
import { gradeOf, type Grade } from "../../gradebook/export/grade.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import type { DecisionRequest } from "../../model/decision.js";
import type { Result } from "../../model/result.js";
import { MarkingSession } from "../marking/session.js";
import { adjustClass, type AdjustOutcome } from "./adjust-class.js";
import { Publisher, type PublishedClass } from "./publisher.js";

const ignore = (): void => undefined;

/** An out folder that is written as the commands write it, from work that is handed over ready graded. */
export class TestClass {
  readonly out: OutFolder = new OutFolder(scratch());

  batch(record: ClassRecord, works: Record<string, StoredWork>): Promise<PublishedClass> {
    const { out } = this;
    return out.locked(async () => {
      const earlier = await out.checkFitFor(record);
      const publisher = await Publisher.open(out, record, await readEarlierClass(out, earlier, record));
      await publisher.begin();
      for (const [id, work] of Object.entries(works))
        await out.writeWork(id, keepingEarlier(work, await out.readWork(id)));
      return publisher.finish({ redraw: false });
    }, ignore);
  }

  adjust(student: string, text: Partial<AdjustmentText>): Promise<AdjustOutcome> {
    const asked = { student, kind: "points", value: "1", reason: "Agreed", ...text };
    return this.decide(asked as DecisionRequest);
  }

  decide(request: DecisionRequest, marker: string = "marker1"): Promise<AdjustOutcome> {
    const student = "student" in request ? request.student : undefined;
    return adjustClass(this.out.root, { student, decisions: [request], marker }, ignore);
  }

  /** It writes only the log, as a session does that is killed before its grades are rewritten. */
  session(): Promise<MarkingSession> {
    return MarkingSession.open(this.out.root, { publishes: false });
  }

  mark(student: string, value: number): Promise<AdjustOutcome> {
    return this.adjust(student, { kind: "mark", criterion: "style", value: String(value), reason: "Read" });
  }

  dismiss(student: string): Promise<AdjustOutcome> {
    return this.decide({ kind: "dismiss", student, reason: "Looked" });
  }

  /** `adjust <out>`, with or without `--restore`. */
  applyEdits(restore: boolean = false): Promise<AdjustOutcome> {
    return adjustClass(this.out.root, { decisions: [], restore }, ignore);
  }

  write(file: string, text: string): void {
    writeFileSync(this.out.pathOf(file), text);
  }

  /** What `export` would write, by student. */
  exported(includePending: boolean = false): Promise<Record<string, Grade>> {
    return this.out.revised(async (record) => {
      const grades: Record<string, Grade> = {};
      const publisher = await Publisher.open(this.out, record);
      await publisher.finish({
        redraw: false,
        visit: (standing) => (grades[standing.entry.id] = gradeOf(standing, includePending)),
      });
      return grades;
    }, ignore);
  }

  read(file: string): string {
    return readFileSync(this.out.pathOf(file), "utf8");
  }

  result(student: string): Result {
    return JSON.parse(this.read(`results/${student}.json`)) as Result;
  }
}
