// An out folder that is open for marking. Both `adjust` and the marking pages work through this.
import { entriesOf, filesOf } from "../../gradebook/class-record.js";
import { withFindings } from "../../criteria/findings/findings.js";
import { DecidedClass } from "../../gradebook/decisions/decided-class.js";
import { Judgements } from "../../gradebook/decisions/judgements.js";
import { decisionsOf } from "../../gradebook/decisions/log.js";
import { studentRow } from "../../gradebook/decisions/queue-index.js";
import { contentId, rowsOf } from "../../gradebook/decisions/rows.js";
import { markerSummaries } from "../../gradebook/decisions/sharing.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import type {
  Conflict,
  Decision,
  DecisionRequest,
  ListedDecision,
  StudentDecision,
} from "../../model/decision.js";
import type { Files } from "../../model/files.js";
import { groupBy } from "../../model/group-by.js";
import type { DeductionUse, MarkerSummary, QueueRow, StudentDetail } from "../../model/marking.js";
import { concernsOf } from "../../model/overview.js";
import { reviewReasonsOf } from "../../model/review.js";
import type { Assignment } from "../../model/rubric.js";
import { unscoredResult } from "../../model/scoring.js";
import { publishClass } from "../class/publisher.js";
import { applyDecisions } from "../stages/8-decisions.js";
import { draftAction, draftRequest, type Step } from "./action-draft.js";
import { BackgroundPublisher } from "./background-publisher.js";
import { ClassView } from "./class-view.js";
import type { ReplacementSource } from "./grade-replacement.js";
import { queueRows } from "./queue.js";
import { checkedMarker, checkedRequests, requiredReason } from "./requests.js";
import { StudentDrafts } from "./student-drafts.js";
import { findTarget } from "./target.js";

export { defaultMarker } from "./requests.js";

export interface SessionOptions {
  tell?: (news: string) => void;
  /** With false, the grades and pages are rewritten only by `publish`. */
  publishes?: boolean;
}

export interface RecordOptions {
  /** The `revision` that the marker was looking at. By default they have seen everything. */
  seen?: number;
}

export interface Recorded {
  action: string;
  decisions: Decision[];
  /** The ids of those whom the decisions name. */
  students: string[];
  remarks: string[];
}

export interface ReplaceRequest extends ReplacementSource {
  student: string;
  reason: string;
}

export class MarkingSession {
  readonly #view: ClassView;
  readonly #tell: (news: string) => void;
  readonly #background: BackgroundPublisher | undefined;
  #assignment: Assignment;
  #recording: Promise<unknown> = Promise.resolve();

  private constructor(view: ClassView, assignment: Assignment, options: SessionOptions) {
    const { tell = (): void => undefined, publishes = true } = options;
    this.#view = view;
    this.#assignment = assignment;
    this.#tell = tell;
    // The rewritten files are read at once, so that the marker's next step does not wait for that.
    const readAhead = (): void => void this.list().catch(() => undefined);
    this.#background = publishes ? new BackgroundPublisher(view.out.root, tell, readAhead) : undefined;
  }

  /** Refuses a folder that holds no finished batch, or a faulty adjustments.csv. */
  static async open(root: string, options: SessionOptions = {}): Promise<MarkingSession> {
    const view = new ClassView(new OutFolder(root));
    const decided = await view.current();
    const session = new MarkingSession(view, decided.record.assignment, options);
    if (session.#background && (await view.isBehind(decided))) session.#background.request();
    return session;
  }

  /** As of the last reading, since a regrade may change it. */
  get assignment(): Assignment {
    return this.#assignment;
  }

  /** Cheap enough to poll. It changes when any process changes the class or its decisions. */
  version(): Promise<string> {
    return this.#view.version();
  }

  /** Empty for a folder of the first release. */
  async template(): Promise<Files> {
    return (await this.#view.out.readTemplate()) ?? {};
  }

  async list(): Promise<QueueRow[]> {
    const decided = await this.#current();
    return (await this.#view.rows(decided)).map(queueRows(decided));
  }

  async student(id: string): Promise<StudentDetail> {
    const decided = await this.#current();
    const { record, decisions } = decided;
    const [entry] = findTarget(this.#view.out.root, record, id).entries;
    const student = await this.#view.caseOf(decided, entry);
    const standing = applyDecisions(student);
    const { result, holds, concerns } = standing;
    const judgements = new Judgements(student);
    const staleRows = (result.adjustments ?? []).flatMap((each) =>
      each.stale ? contentId({ ...each, student: "" }) : [],
    );
    const isStale = (decision: StudentDecision): boolean =>
      ["mark", "points", "due", "dismiss"].includes(decision.kind)
        ? rowsOf(decision).some((row) => staleRows.includes(contentId(row)))
        : judgements.isStale(decision);
    const found = student.work?.result ?? unscoredResult(record.assignment, entry.id, "missing");
    return {
      row: queueRows(decided)(studentRow(standing, student)),
      result,
      machine: withFindings({ ...found, student: entry.id }),
      files: filesOf(student.work),
      reviews: [...holds.map(({ id: hold, text }) => ({ id: hold, text })), ...reviewReasonsOf(result)],
      concerns: [...concerns, ...concernsOf(result)],
      decisions: decisions.of(entry.id).all.map((decision) => {
        const listed = decisions.listed(decision, entry.id);
        const counts = listed.state === "stands" || listed.state === "in-conflict";
        return { ...listed, stale: (counts && isStale(decision)) || undefined };
      }),
      conflicts: student.conflicts,
      revision: decisions.log.length,
    };
  }

  async deductions(): Promise<DeductionUse[]> {
    const decided = await this.#current();
    const { decisions } = decided;
    const ids = entriesOf(decided.record).map(({ id }) => id);
    return [...decisions.deductions.values()].map((deduction) => ({
      ...deduction,
      students: ids.filter((id) => decisions.of(id).inForce.deductions.includes(deduction)),
    }));
  }

  async conflicts(): Promise<Conflict[]> {
    return (await this.#current()).conflicts();
  }

  async markers(): Promise<MarkerSummary[]> {
    const { decisions, record } = await this.#current();
    return markerSummaries(await this.list(), decisions.sharing?.markers ?? [], record.assignment);
  }

  /** The words of the comments that stand, most used first. */
  async earlierComments(): Promise<{ text: string; uses: number }[]> {
    const { decisions, record } = await this.#current();
    const standing = new Set(record.entries.flatMap(({ id }) => decisions.of(id).inForce.decisions));
    const comments = [...standing].filter(({ kind }) => kind === "comment");
    return [...groupBy(comments, ({ reason }) => reason)]
      .map(([text, same]) => ({ text, uses: new Set(same.map(({ action }) => action)).size }))
      .sort((a, b) => b.uses - a.uses);
  }

  /** The whole log, and then the rows that were typed into adjustments.csv. */
  async history(): Promise<ListedDecision[]> {
    const { decisions, record } = await this.#current();
    const typed = record.entries.flatMap(({ id }) => decisions.of(id).all.filter(({ at }) => at === ""));
    return [...decisions.log, ...typed].map((decision) => decisions.listed(decision));
  }

  /** Records all the requests or none. They are on the disk when it returns. */
  async record(
    requests: readonly DecisionRequest[],
    marker: string,
    options: RecordOptions = {},
  ): Promise<Recorded> {
    const steps = checkedRequests(requests).map(
      (request): Step =>
        (drafting) =>
          draftRequest(request, drafting, this.#view),
    );
    return this.#recordSteps(steps, checkedMarker(marker), options);
  }

  /** Grades other files for a student and all who share their work. It waits for any command that writes the folder. */
  async replace(request: ReplaceRequest, marker: string, options: RecordOptions = {}): Promise<Recorded> {
    const [reason, by] = [requiredReason(request.reason), checkedMarker(marker)];
    const { gradeReplacement } = await import("./grade-replacement.js");
    const out = new OutFolder(this.#view.out.root);
    return out.revised(async (record) => {
      const target = findTarget(out.root, record, request.student, true);
      const replacement = await gradeReplacement(out, record, request);
      const step: Step = async (drafting) =>
        (await StudentDrafts.open(drafting, target)).replacement(replacement, reason);
      return this.#recordSteps([step], by, options);
    }, this.#tell);
  }

  /** Rewrites the results, the pages and grades.csv now. */
  async publish(): Promise<void> {
    const { news } = await publishClass(new OutFolder(this.#view.out.root), this.#tell);
    for (const each of news) this.#tell(`Warning: ${each}`);
  }

  /** Waits until the grades and pages have every decision. */
  async close(): Promise<void> {
    await this.#recording;
    // The other process can no longer report a failure, so what it could not write is tried here.
    if ((await this.#background?.close()) && (await this.#view.isBehind(await this.#current())))
      await this.publish();
  }

  async #current(): Promise<DecidedClass> {
    const decided = await this.#view.current();
    this.#assignment = decided.record.assignment;
    return decided;
  }

  /** Calls take turns here, which is quicker than at the log's lock. */
  #recordSteps(steps: readonly Step[], by: string, { seen = Infinity }: RecordOptions): Promise<Recorded> {
    const recorded = this.#recording.then(() =>
      this.#view.log.locked(async (append) => {
        const before = await this.#current();
        const { action, remarks } = await draftAction(this.#view, before, steps, by, seen);
        if (action.decisions.length > 0) {
          await append([action]);
          this.#background?.request();
        }
        const decisions = decisionsOf(action);
        const undone = new Set(decisions.flatMap((each) => (each.kind === "undo" ? each.decisions : [])));
        const named = [...decisions, ...before.decisions.log.filter(({ id }) => undone.has(id))];
        const students = named.flatMap((each) => ("student" in each ? before.find(each.student) : []));
        return {
          action: action.action,
          decisions,
          students: [...new Set(students.map(({ id }) => id))],
          remarks,
        };
      }),
    );
    this.#recording = recorded.catch(() => undefined);
    return recorded;
  }
}
