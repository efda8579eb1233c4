// What `canvas pull` and `canvas push` print.
import { lockFolder } from "../gradebook/folder-lock.js";
import { label, Warnings } from "../gradebook/export/warnings.js";
import { OutFolder, PATHS } from "../gradebook/out-folder.js";
import { planClassPush, type PlannedPush, type PushRequest } from "../grading/class/push-class.js";
import { readAddress, readToken } from "../lms/canvas/address.js";
import { CanvasApi } from "../lms/canvas/api.js";
import type { RequestFailed } from "../lms/canvas/connection.js";
import { pullClass } from "../lms/canvas/pull.js";
import { enteredScore, type Change, type Skip } from "../lms/canvas/push-plan.js";
import { push } from "../lms/canvas/push.js";
import { nameOf, type CanvasSubmission } from "../lms/canvas/replies.js";
import { TEST_STUDENT_NOTE } from "../lms/canvas/test-student.js";
import { InputError } from "../model/errors.js";
import { count } from "../model/wording.js";
import { guardWriting } from "../system/guard-writing.js";
import { print, tell, warn } from "./class-output.js";
import { EXIT } from "./exit-codes.js";
import { withProgress } from "./progress-bar.js";

const MOST_SECONDS = 3600;

interface CanvasOptions {
  address: string;
  out: string;
  timeout: number;
}

function connect({ address, timeout }: CanvasOptions): CanvasApi {
  if (!(timeout > 0 && timeout <= MOST_SECONDS))
    throw new InputError(`--timeout takes a number of seconds, up to ${MOST_SECONDS}.`);
  const place = readAddress(address);
  return new CanvasApi(place, { token: readToken(process.env.CANVAS_TOKEN), seconds: timeout, tell });
}

function who(row: CanvasSubmission): string {
  return label(row.user_id, nameOf(row));
}

function reportFailures(
  failures: readonly { row: CanvasSubmission; error: RequestFailed }[],
  advice: string,
): void {
  if (failures.length === 0) return;
  const lines = new Warnings();
  for (const { row, error } of failures) lines.add(`Failed. ${error.message}`, who(row));
  for (const line of [...lines.lines(), advice]) tell(line);
  process.exitCode = EXIT.graderFailed;
}

export async function runPull(options: CanvasOptions): Promise<void> {
  const api = connect(options);
  const outcome = await withProgress("Fetching", (progress) => pullClass(api, options.out, progress));
  const { title, students, fetched, unchanged, failures } = outcome;
  const handedIn = students.filter(({ work }) => work).length;
  const excused = students.filter((student) => student.excused).length;
  print([
    `"${title}": ${count(students.length, "student")}, of whom ${handedIn} handed in${excused > 0 ? ` and ${count(excused, "is", "are")} excused` : ""}.`,
    `Fetched ${count(fetched, "submission")} into ${options.out}; ${unchanged} unchanged.`,
  ]);
  if (outcome.hasTestStudent) tell(TEST_STUDENT_NOTE);
  reportFailures(
    failures.map(({ item, error }) => ({ row: item, error })),
    "Run the command again to fetch the rest. Until then, batch holds that work for review.",
  );
}

function visibilityLine({ assignment }: PlannedPush, changes: readonly Change[]): string {
  if (!assignment.post_manually)
    return 'Students will see each grade and page at once, and Canvas notifies them. To hide them, first set the assignment\'s Grade Posting Policy to "Manually".';
  const shown = changes.filter(({ row }) => row.posted_at).length;
  const hidden =
    'Grades and pages stay hidden from students until you choose "Post grades" in Canvas\'s gradebook.';
  return shown === 0
    ? hidden
    : `${count(shown, "student")} will see the change at once, since their grade is posted already. Other g${hidden.slice(1)}`;
}

function latenessLines({ deducts, rules }: PlannedPush, changes: readonly Change[]): string[] {
  const late = changes.filter(({ row }) => row.late).length;
  if (!deducts || late === 0) return [];
  return [
    rules.preventsDeduction
      ? `The policy has decided on lateness, so Canvas's late status is set to "None" for ${count(late, "student")}, and it takes no second penalty. With --no-late-penalty, Canvas takes its own instead.`
      : `Canvas takes its own late penalty from ${count(late, "student")}, which their pages do not show.`,
  ];
}

function changeLine({ row, offer, needsComment }: Change): string {
  return `  ${who(row)}: ${enteredScore(row) ?? "no grade"} → ${offer.points}${needsComment ? ", with the feedback page" : ""}`;
}

function skipLines(skips: readonly Skip[]): string[] {
  const lines = new Warnings();
  for (const { row, why, detail } of skips)
    lines.addInFull(`Not posted. ${why}`, detail ? `${who(row)} ${detail}` : who(row));
  return lines.lines();
}

async function listAndPush(
  api: CanvasApi,
  options: CanvasOptions & PushRequest & { yes: boolean },
): Promise<void> {
  const planned = await planClassPush(options.out, api, options, tell);
  const steps = planned.plan.flat();
  const changes = steps.filter((step) => step.action === "post");
  const skips = steps.filter((step) => step.action === "skip");
  print([
    visibilityLine(planned, changes),
    ...latenessLines(planned, changes),
    `"${planned.assignment.name ?? api.address.assignment}": ${changes.length} to post, ${steps.length - changes.length - skips.length} up to date, ${skips.length} left out.`,
    ...changes.map(changeLine),
    ...skipLines(skips),
  ]);
  warn(planned.warnings);
  if (!options.yes)
    return print([`Nothing was changed.${changes.length > 0 ? " To post these, add --yes." : ""}`]);

  const { posted, skipped, failures } = await withProgress("Posting", (progress) =>
    push(api, planned.plan, planned.rules, progress),
  );
  const [first] = failures;
  if (
    first &&
    posted.length === 0 &&
    failures.every(({ error }) => error.status === 401 || error.status === 403)
  ) {
    throw new InputError(
      `Nothing was posted: ${first.error.message}. The token must be that of someone who may grade in this course, and the grading period must be open.`,
    );
  }
  print([...skipLines(skipped), `Posted ${count(posted.length, "grade")}, and read back what was posted.`]);
  reportFailures(failures, "Run the command again to try these. Nothing is posted twice.");
}

export async function runPush(options: CanvasOptions & PushRequest & { yes: boolean }): Promise<void> {
  const api = connect(options);
  if (!options.yes) return listAndPush(api, options);
  // Two pushes at once would each post every page. The folder's own lock would keep markers waiting for minutes.
  const out = new OutFolder(options.out);
  if (!(await out.readRecord())) await out.readFinishedRecord();
  const wait = (): void => tell(`Waiting for another push of ${out.root} to finish.`);
  const lock = await guardWriting(out.root, lockFolder(out.pathOf(PATHS.pushLocks), wait));
  await listAndPush(api, options).finally(lock.release);
}
