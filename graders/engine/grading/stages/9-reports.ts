// What is written for one student. It is pure.
import { filesOf, type StoredWork } from "../../gradebook/class-record.js";
import { jsonText, PATHS } from "../../gradebook/out-folder.js";
import type { Files } from "../../model/files.js";
import { staffPagePath } from "../../model/overview.js";
import type { Result } from "../../model/result.js";
import { studentView } from "../../model/student-view.js";
import { feedbackPage, staffPage } from "../../reports/html/class-pages.js";

export interface Reports {
  json: string;
  /** By their paths in the out folder. A page is drawn only if it is asked for. */
  pages: Map<string, (template?: Files) => string>;
}

export function reportsOf(result: Result, work: StoredWork | undefined): Reports {
  return {
    json: jsonText(result),
    pages: new Map([
      [`${PATHS.feedback}/${result.student}.html`, () => feedbackPage(studentView(result), filesOf(work))],
      [
        `${PATHS.staff}/${staffPagePath(result.student)}`,
        (template?: Files) => staffPage(result, filesOf(work), template),
      ],
    ]),
  };
}
