// The pages that a batch writes for each student. They need packages that a student's kit does not install.
import type { Files } from "../../model/files.js";
import type { Result } from "../../model/result.js";
import type { StudentView } from "../../model/student-view.js";
import { resultPage } from "./result-page.js";
import { Comments } from "./source/comments.js";
import { WholeSource } from "./source/whole-source.js";
import { SOURCE_STYLES } from "./styles/source.js";

/** The page that is safe to give to the student. `files` are the student's own. */
export function feedbackPage(view: StudentView, files: Files = {}): string {
  return resultPage(view, { styles: SOURCE_STYLES, comments: <Comments view={view} files={files} /> });
}

/** The page with the evidence of hidden tests. It is saved at `staffPagePath`, and links to the overview. */
export function staffPage(result: Result, files: Files = {}, template?: Files): string {
  return resultPage(result, {
    overview: "../index.html",
    styles: SOURCE_STYLES,
    comments: <Comments view={result} files={files} />,
    source: <WholeSource result={result} files={files} template={template} />,
  });
}
