// The pages that a batch writes for each student. They need packages that a student's kit does not install.
import type { Files } from "../../model/files.js";
import type { Result } from "../../model/result.js";
import type { StudentView, View } from "../../model/student-view.js";
import { resultPage, type Additions } from "./result-page.js";
import { Comments, deductionsBehind } from "./source/comments.js";
import { WholeSource } from "./source/whole-source.js";
import { SOURCE_STYLES } from "./styles/source.js";

function staffWords(view: View, files: Files): Additions {
  return {
    styles: SOURCE_STYLES,
    comments: <Comments view={view} files={files} />,
    explain: (finding) => deductionsBehind(finding, view),
  };
}

/** The page that is safe to give to the student. `files` are the student's own. */
export function feedbackPage(view: StudentView, files: Files = {}): string {
  return resultPage(view, staffWords(view, files));
}

/** The page with the evidence of hidden tests. It is saved at `staffPagePath`, and links to the overview. */
export function staffPage(result: Result, files: Files = {}, template?: Files): string {
  return resultPage(result, {
    overview: "../index.html",
    ...staffWords(result, files),
    source: <WholeSource result={result} files={files} template={template} />,
  });
}
