import { parse } from "yaml";
import { z } from "zod";
import type { Person } from "../model/class-intake.js";
import { groupBy } from "../model/group-by.js";
import { findColumn, type CsvTable } from "../system/read-csv.js";
import type { Lms, PlainTable, Upload } from "./lms.js";

const METADATA = "submission_metadata.yml";
const FOLDER = /^submission_\d+$/;
const LATENESS = "Lateness (H:M:S)";
const RUBY_TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d(?:\.\d{1,3})?)\d* ?(Z|[+-]\d\d:\d\d)$/;

const optionalText = z
  .string()
  .transform((text) => (["", "~", "null"].includes(text) ? undefined : text))
  .optional()
  .catch(undefined);
const recordSchema = z.object({
  ":submitters": z
    .array(z.object({ ":name": optionalText, ":sid": optionalText, ":email": optionalText }))
    .catch([]),
  ":created_at": optionalText,
});
type SubmissionRecord = z.infer<typeof recordSchema>;

/**
 * Cuts the submitters and the time out of each submission's record. Parsing only those is quick even where the
 * stored results are many megabytes long, and a broken record does not affect the others.
 */
function recordsIn(metadata: string): Map<string, string> {
  const records = metadata.split(/^(?=submission_\d+:)/m).map((record): [string, string] => {
    const indent = /\n( +):/.exec(record)?.[1] ?? "";
    const fields = record.split(new RegExp(`^(?=${indent}:\\w+:|\\.\\.\\.|---)`, "m"));
    const needed = fields.filter((field) => /^ *:(submitters|created_at):/.test(field));
    return [record.slice(0, record.indexOf(":")), needed.join("")];
  });
  return new Map(records.filter(([folder]) => FOLDER.test(folder)));
}

function parseRecord(yaml: string): SubmissionRecord | undefined {
  try {
    // The failsafe schema reads every value as text, so an id keeps its leading zeros.
    return recordSchema.parse(parse(yaml, { schema: "failsafe", logLevel: "error" }));
  } catch {
    // The work is then graded under its folder's name.
    return undefined;
  }
}

/** Staff type the SIDs, so two students may have the same one. It then identifies neither. */
function sharedSids(records: readonly (SubmissionRecord | undefined)[]): Set<string | undefined> {
  const submitters = records.flatMap((record) => record?.[":submitters"] ?? []);
  const shared = [...groupBy(submitters, (each) => each[":sid"])].filter(
    ([, people]) => new Set(people.map((each) => each[":email"] ?? each[":name"])).size > 1,
  );
  return new Set(shared.map(([sid]) => sid));
}

function detailsOf(
  folder: string,
  record: SubmissionRecord | undefined,
  shared: Set<string | undefined>,
): Upload {
  const people = (record?.[":submitters"] ?? []).map(
    ({ ":name": name, ":sid": sid, ":email": email }): Person => {
      const ids = [shared.has(sid) ? undefined : sid, email];
      const [id = name ?? folder, ...otherIds] = ids.filter((known) => known !== undefined);
      return { id, name, otherIds };
    },
  );
  const [first = { id: folder }, ...partners] = people;
  const submitted = RUBY_TIME.exec(record?.[":created_at"] ?? "");
  return {
    ...first,
    entry: folder,
    unreadTime: folder,
    partners,
    submitted: submitted ? `${submitted[1]}T${submitted[2]}${submitted[3]}` : undefined,
  };
}

/** The file from "Download Grades". A spreadsheet may have dropped the seconds of the lateness. */
function withLateness(table: CsvTable): PlainTable {
  const [late = -1, time = -1] = [LATENESS, "Submission Time"].map((each) =>
    findColumn(table.header.cells, [each]),
  );
  return {
    ...table,
    statusIn({ cells }) {
      const text = cells[late] ?? "";
      const [, hours, minutes = 0, seconds = 0] = /^(\d{1,6}):(\d\d)(?::(\d\d))?$/.exec(text) ?? [];
      if (hours === undefined) return { hasUnreadDue: text !== "" };
      return {
        submitted: cells[time],
        lateSeconds: (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds),
      };
    },
  };
}

export const gradescope: Lms = {
  id: "gradescope",
  title: "Gradescope",
  download: {
    description: "A Gradescope export",
    ownFiles: [METADATA],
    caveat({ hasStatus, isAnyoneLate }) {
      if (!isAnyoneLate) return undefined;
      const more = hasStatus ? ", and its lateness may not allow for them" : "";
      const advice = hasStatus ? "" : ", or give its grades CSV as --times to compare the lateness";
      return `Gradescope's export has no extensions${more}. Put any that you granted there in the policy${advice}.`;
    },
    async parse(names, readText) {
      if (!names.includes(METADATA)) return [];
      const records = recordsIn(await readText(METADATA));
      const folders = new Set([...names.filter((name) => FOLDER.test(name)), ...records.keys()]);
      const parsed = [...folders].map((folder) => parseRecord(records.get(folder) ?? ""));
      const shared = sharedSids(parsed);
      const uploads = [...folders].map((folder, index) => detailsOf(folder, parsed[index], shared));
      // An export has one submission for each student, so two that have only a name are from namesakes.
      const byId = groupBy(uploads, ({ id }) => id);
      const isNamesake = ({ id, name }: Upload): boolean => id === name && byId.get(id)?.length !== 1;
      return uploads.map((upload) => (isNamesake(upload) ? { ...upload, id: upload.entry } : upload));
    },
  },
  tables: { isHeader: (cells) => findColumn(cells, [LATENESS]) !== undefined, toPlain: withLateness },
};
