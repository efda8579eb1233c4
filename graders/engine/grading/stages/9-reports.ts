// What is written for one student. It is pure.
import { jsonText, PATHS } from "../../gradebook/out-folder.js";
import { staffPagePath } from "../../model/overview.js";
import type { Result } from "../../model/result.js";
import { studentView } from "../../model/student-view.js";
import { feedbackPage, staffPage } from "../../reports/html/result-page.js";

export interface Reports {
  json: string;
  /** By their paths in the out folder. A page is drawn only if it is asked for. */
  pages: Map<string, () => string>;
}

export function reportsOf(result: Result): Reports {
  return {
    json: jsonText(result),
    pages: new Map([
      [`${PATHS.feedback}/${result.student}.html`, () => feedbackPage(studentView(result))],
      [`${PATHS.staff}/${staffPagePath(result.student)}`, () => staffPage(result)],
    ]),
  };
}
