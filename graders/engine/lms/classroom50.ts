import { groupBy } from "../model/group-by.js";
import { findColumn, type CsvRow, type CsvTable } from "../system/read-csv.js";
import type { Lms, PlainTable } from "./lms.js";

const HEADINGS = ["username", "datetime", "submission_tag"];

/** scores.csv has a row for each attempt. The cloned repository holds the newest. */
function newestAttempts(table: CsvTable): PlainTable {
  const [username = 0, datetime = 0] = HEADINGS.map((heading) => findColumn(table.header.cells, [heading]));
  const timeOf = ({ cells }: CsvRow): number => Date.parse(cells[datetime] ?? "") || 0;
  const newestFirst = table.rows.toSorted((a, b) => timeOf(b) - timeOf(a));
  return {
    ...table,
    rows: [...groupBy(newestFirst, ({ cells }) => cells[username]).values()].map(([newest]) => newest),
    notes: [
      "Of Classroom 50's scores, each student's newest attempt is used. Its time is a commit date, which students can set.",
    ],
  };
}

/** Its download is a folder of cloned repositories, which needs no format of its own. */
export const classroom50: Lms = {
  id: "classroom50",
  title: "Classroom 50",
  tables: {
    isHeader: (cells) => HEADINGS.every((heading) => findColumn(cells, [heading]) !== undefined),
    toPlain: newestAttempts,
  },
};
