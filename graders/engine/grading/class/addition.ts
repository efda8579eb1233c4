// `batch --add`: a download of some students joins a class that is already graded.
import { describeShard, submissionHash, type ClassRecord, type Entry } from "../../gradebook/class-record.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import type { Policy } from "../../gradebook/policy.js";
import { momentOf } from "../../gradebook/times.js";
import type { HandIn, Person, RosterMember, Student } from "../../model/class-intake.js";
import { InputError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import { compareNames, groupKey, idKey } from "../../model/people.js";
import { fewOf } from "../../model/wording.js";
import { entryFinder, hasCourseChanged } from "./earlier-run.js";

const OTHER_MEMBERS_WORK =
  "This work takes the place of different work that another member of the group handed in earlier.";
const GROUP_DIFFERS = "The members of the group are graded on different work.";
const GROUP_CHANGED = "The student's group has changed since this work was graded.";
const TIME_LOST =
  "This work takes the place of work whose hand-in time was known, and has no time of its own.";

function groupOf({ group }: RosterMember): string | undefined {
  return group && groupKey(group);
}

function withReview<Row extends { review: string[] }>(row: Row, ...reasons: (string | false)[]): Row {
  return { ...row, review: [...new Set([...row.review, ...reasons.filter((each) => each !== false)])] };
}

function isNotOnRoster(reason: string): boolean {
  return reason.startsWith("Not on the roster");
}

/** The first release did not store its roster. Only a roster gives missing students, groups and doubts. */
function rosterOf({ roster, entries }: ClassRecord): RosterMember[] | undefined {
  if (roster !== undefined) return roster ?? undefined;
  if (entries.every(({ work, group, review }) => work && !group && review.length === 0)) return undefined;
  const members = entries.filter(({ review }) => !review.some(isNotOnRoster));
  return members.map(({ id, name, otherIds, group }) => ({ id, name, otherIds, group }));
}

/** Joins the students of one download to the class that an out folder holds. */
export class Addition {
  /** The rows that the download does not replace. `join` fills it. */
  kept: Entry[] = [];
  /** By student, the row of the same work as it was handed in before. */
  readonly #repeated: Map<string, Entry> = new Map();
  /** By student, the row of the different work that they handed in before. */
  readonly #replaced: Map<string, { entry: Entry; wasHeld: boolean }> = new Map();
  readonly #find: (person: Person) => Entry | undefined;

  private constructor(
    private readonly out: OutFolder,
    private readonly earlier: ClassRecord,
  ) {
    this.#find = entryFinder(earlier.entries);
  }

  static async open({ out: root, shard }: { out?: string; shard?: unknown }): Promise<Addition> {
    if (root === undefined) throw new InputError("--add needs the class's folder after --out.");
    if (shard)
      throw new InputError(
        "--add cannot be used with --shard. Merge the shards, and add to the merged folder.",
      );
    const out = new OutFolder(root);
    // A run that was cut short can be gone on with. Any other fault of the record is explained by the second call.
    const earlier = (await out.readRecord()) ?? (await out.readFinishedRecord());
    if (!earlier.shard) return new Addition(out, earlier);
    throw new InputError(
      `${root} holds only ${describeShard(earlier.shard)}. Merge the shards, and add to the merged folder.`,
    );
  }

  /** The class's own, for a run that is given none. */
  get roster(): RosterMember[] | undefined {
    return rosterOf(this.earlier);
  }

  get policy(): Policy | undefined {
    return this.earlier.policy;
  }

  get otherClasses(): Pick<ClassRecord, "earlier" | "compared"> {
    return this.earlier;
  }

  /** Takes the students of the download and the roster, and gives those who have work in the download. */
  async join(students: readonly Student[]): Promise<Student[]> {
    const pairs = students.map((student) => ({ student, before: this.#find(student) }));
    this.#checkIdentities(pairs);
    const listed = new Set(pairs.map(({ before }) => before));
    const kept = pairs.flatMap(({ student: { handIn, ...student }, before }): Entry[] => {
      if (handIn) return [];
      if (before?.work === undefined) return [{ ...student, id: before?.id ?? student.id }];
      const review = before.review.filter((reason) => !isNotOnRoster(reason));
      const { name = before.name, group } = student;
      const row = { ...before, ...this.#idsOf(student, before), name, group, review };
      return [
        withReview(row, before.group !== undefined && groupOf(before) !== groupOf(row) && GROUP_CHANGED),
      ];
    });
    kept.push(...this.earlier.entries.filter((entry) => !listed.has(entry)));
    await this.#checkKept(kept);

    const storedAs = this.#namer(kept);
    const added: Student[] = [];
    for (const { student, before } of pairs) {
      if (student.handIn)
        added.push(await this.#added({ ...student, handIn: storedAs(student.handIn) }, before));
    }
    return this.#settleGroups(kept, added);
  }

  /** Takes the record of the whole class as this run would write it, and adds what the earlier runs knew. */
  complete(record: ClassRecord): ClassRecord {
    const { earlier } = this;
    const keepsWork = this.kept.some(({ work }) => work !== undefined);
    const strays = new Map([...earlier.strays, ...record.strays].map((stray) => [stray.path, stray]));
    return {
      ...record,
      format: earlier.format,
      fingerprints: keepsWork ? earlier.fingerprints : record.fingerprints,
      entries: record.entries.map((entry) =>
        this.#withEarlierTime(this.#withEarlierStatus(entry), record.policy),
      ),
      strays: [...strays.values()],
      warnings: [...record.warnings, ...(keepsWork ? this.#checkCourse(record) : [])],
    };
  }

  /** A row keeps its id, and with it its pages and its adjustments. */
  #idsOf(student: Person, before: Entry | undefined): Pick<Person, "id" | "otherIds"> {
    const ids = [...(before ? [before.id, ...before.otherIds] : []), student.id, ...student.otherIds];
    const [id = student.id, ...otherIds] = new Set(ids);
    return { id, otherIds };
  }

  #checkIdentities(pairs: readonly { student: Student; before: Entry | undefined }[]): void {
    for (const [before, same] of groupBy(pairs, (pair) => pair.before)) {
      const isOther = ({ student }: (typeof same)[number]): boolean =>
        student.handIn !== undefined && compareNames(student.name, before?.name) === "different";
      if (!before || (same.length === 1 && !same.some(isOther))) continue;
      const names = same.map(({ student }) => `${student.id}${student.name ? ` (${student.name})` : ""}`);
      throw new InputError(
        `Cannot tell whether ${fewOf(names)} and the class's ${before.id}${before.name ? ` (${before.name})` : ""} are one student. Check that this download is of the same class, and give a --roster that has everyone's ids.`,
      );
    }
  }

  async #checkKept(kept: readonly Entry[]): Promise<void> {
    const { finished, pending } = this.earlier;
    for (const { work } of kept) {
      if (work === undefined) continue;
      if (!finished && (pending?.includes(work) ?? true)) await this.out.readFinishedRecord();
      await this.out.requireWork(work);
    }
  }

  /** Scores of two versions of a course must not stand side by side, and kept work cannot be graded again. */
  #checkCourse({ assignment, fingerprints }: ClassRecord): string[] {
    const { earlier } = this;
    if (earlier.assignment.id !== assignment.id) return [];
    const isSameEngine = earlier.fingerprints.engine === fingerprints.engine;
    if (hasCourseChanged(earlier, { assignment, fingerprints })) {
      throw new InputError(
        `The course has changed since ${this.out.root} was graded, so the added work would be graded differently from the rest. Run the class's first download again without --add, and then add the later ones.`,
      );
    }
    const warning =
      "The students who were kept were graded by another version of Shipshape, and a change of the tests since then would not be noticed. Grade the whole class again to treat all alike.";
    return isSameEngine ? [] : [warning];
  }

  /** New work must not be stored over the work of a student who is kept. */
  #namer(kept: readonly Entry[]): (handIn: HandIn) => HandIn {
    const taken = new Set(kept.flatMap(({ work }) => (work === undefined ? [] : idKey(work))));
    return (handIn) => {
      let { id } = handIn;
      while (taken.has(idKey(id))) id += "~";
      return { ...handIn, id };
    };
  }

  async #added(student: Student & { handIn: HandIn }, before: Entry | undefined): Promise<Student> {
    // Work that staff fixed comes as a plain folder, and its feedback still goes to where the LMS has it.
    const { name = before?.name, origins = before?.origins } = student;
    const row = { ...student, ...this.#idsOf(student, before), name, origins };
    if (before?.work === undefined) return row;
    const stored = await this.out.readWork(before.work);
    const submission = await student.handIn.read().catch(() => undefined);
    const isSame = submission !== undefined && submissionHash(submission) === stored?.submission;
    if (isSame) this.#repeated.set(row.id, before);
    else this.#replaced.set(row.id, { entry: before, wasHeld: stored?.result.score === null });
    // The same download may be added twice, as after a kill, and must not lose the flags of the first time.
    const isAgain = isSame || this.earlier.pending?.includes(before.work) === true;
    const [was, is] = [this.#find({ id: before.work, otherIds: [] }), this.#find(student.handIn)];
    const isOthers = was !== undefined && was !== is && is !== undefined && stored?.result.score !== null;
    const isFlagged = isAgain ? before.review.includes(OTHER_MEMBERS_WORK) : isOthers;
    return withReview(row, isFlagged && OTHER_MEMBERS_WORK);
  }

  /** A member with no work shares the group's kept work. A group that is left with several is flagged. */
  #settleGroups(kept: readonly Entry[], added: readonly Student[]): Student[] {
    const workOf = (row: Entry | Student): string | undefined =>
      "handIn" in row ? row.handIn?.id : (row as Entry).work;
    const groups = groupBy([...kept, ...added].filter(groupOf), groupOf);
    const differs = (row: Entry | Student): boolean =>
      new Set(groups.get(groupOf(row))?.flatMap((member) => workOf(member) ?? [])).size > 1;
    this.kept = kept.map((entry) => {
      if (entry.work !== undefined || !entry.group || differs(entry))
        return withReview(entry, differs(entry) && GROUP_DIFFERS);
      const mate = kept.find((each) => each.work !== undefined && groupOf(each) === groupOf(entry));
      if (!mate) return entry;
      const { id, name, otherIds, group } = entry;
      return {
        ...mate,
        id,
        name,
        otherIds,
        group,
        origins: undefined,
        excused: undefined,
        notes: [`This is the work of the group ${group}, handed in as ${mate.work}.`],
      };
    });
    return added.map((student) => withReview(student, differs(student) && GROUP_DIFFERS));
  }

  /** Where the LMS's table is not given again, a student's own deadline there still holds for new work. */
  #withEarlierStatus(entry: Entry): Entry {
    const { lms: earlier, excused } = this.#find(entry) ?? {};
    if (entry.lms || !earlier) return entry;
    const { due, hasUnreadDue } = earlier;
    return { ...entry, excused, lms: this.#repeated.has(entry.id) ? earlier : { due, hasUnreadDue } };
  }

  /** Handing in the same files again makes nobody late, and neither does a repair of held work by staff. */
  #withEarlierTime(entry: Entry, policy: Policy | undefined): Entry {
    const replaced = this.#replaced.get(entry.id);
    const isUntimed = entry.submitted === undefined;
    const before =
      this.#repeated.get(entry.id) ?? (replaced?.wasHeld && isUntimed ? replaced.entry : undefined);
    if (!before) {
      const hadTime =
        replaced?.entry.submitted !== undefined || replaced?.entry.review.includes(TIME_LOST) === true;
      return withReview(entry, policy !== undefined && isUntimed && hadTime && TIME_LOST);
    }
    const milliseconds = (time: string | undefined): number =>
      time === undefined ? Infinity : momentOf(time, policy?.timeZone ?? "UTC").toMillis();
    if (milliseconds(entry.submitted) < milliseconds(before.submitted)) return entry;
    const { submitted, markedLate, review } = before;
    return withReview({ ...entry, submitted, markedLate }, review.includes(TIME_LOST) && TIME_LOST);
  }
}
