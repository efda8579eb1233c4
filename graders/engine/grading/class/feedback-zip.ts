import { zipSync } from "fflate";
import type { ClassRecord } from "../../gradebook/class-record.js";
import { recipientsOf, type Recipient } from "../../gradebook/export/recipients.js";
import { Warnings } from "../../gradebook/export/warnings.js";
import type { OutFolder } from "../../gradebook/out-folder.js";
import type { FeedbackZipFormat, Lms } from "../../lms/lms.js";
import { findLms } from "../../lms/table.js";
import { InputError } from "../../model/errors.js";
import { studentView } from "../../model/student-view.js";
import { count } from "../../model/wording.js";
import { groupView } from "../../reports/feedback/group-view.js";
import { feedbackPage } from "../../reports/html/class-pages.js";
import { readFeedbackPage, type FinalGrade } from "./final-grades.js";

/** A page with the same name replaces the earlier one in the LMS, so this never changes. */
const PAGE_NAME = "feedback.html";

export interface FeedbackZip {
  content: Uint8Array;
  summary: string;
  advice: string;
  warnings: string[];
}

/** Refuses a class whose download cannot name the zip's folders. */
function formatFor(to: string, out: OutFolder, record: ClassRecord): FeedbackZipFormat & Pick<Lms, "title"> {
  const { title = to, feedbackZip, withoutFeedbackZip = "" } = findLms(to) ?? {};
  if (!feedbackZip) throw new InputError(`${title} takes no zip of feedback pages. ${withoutFeedbackZip}`);
  if (record.entries.some(({ origins }) => origins?.some(({ lms }) => lms === to)))
    return { ...feedbackZip, title };
  throw new InputError(
    record.format === to
      ? `${out.root} was written by an earlier Shipshape, which did not keep the names in ${title}'s download, and the zip needs them. Run "shipshape batch" again with the same download and options: it keeps the marks and adjustments.`
      : `${out.root} was not graded from a ${title} download, whose names the zip needs. Run "shipshape batch" on that download, or choose another --to.`,
  );
}

/** The zip from which the LMS gives each student their page. Needs the folder's lock. */
export async function feedbackZip(
  out: OutFolder,
  record: ClassRecord,
  students: readonly FinalGrade[],
  to: string,
): Promise<FeedbackZip> {
  const { title, advice, groupWarning } = formatFor(to, out, record);
  const warnings = new Warnings();
  const byEntry = new Map(students.map((student) => [student.grade.entry, student]));

  async function pageFor({ entries, group }: Recipient): Promise<Uint8Array | undefined> {
    const [first] = entries;
    if (group === undefined) return readFeedbackPage(out, first);
    const members = entries.flatMap((entry) => byEntry.get(entry) ?? []);
    const view = groupView(
      members.map(({ result }) => studentView(result)),
      group,
    );
    const differ = `No page written. The members' results differ, and ${title} would show one page to all. Hand out their own from feedback/`;
    warnings.add(view ? groupWarning : differ, group);
    return view && Buffer.from(feedbackPage(view, members[0]?.files));
  }

  const listed = students.map(({ grade, result }) => ({ grade, openReasons: result.review }));
  const pages: [string, Uint8Array][] = [];
  for (const recipient of recipientsOf(listed, to, warnings)) {
    const page = await pageFor(recipient);
    if (page) pages.push([`${recipient.folder.replace(/[/\\]/g, " ")}/${PAGE_NAME}`, page]);
  }
  if (pages.length === 0)
    throw new InputError(["No feedback page is ready to give back.", ...warnings.lines()].join("\n"));
  return {
    // A zip holds local time, so this date gives the same bytes in every time zone.
    content: zipSync(Object.fromEntries(pages), { mtime: new Date(2000, 0, 1) }),
    summary: count(pages.length, "feedback page"),
    advice,
    warnings: warnings.lines(),
  };
}
