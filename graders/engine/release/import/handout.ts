import { count, fewOf } from "../../model/wording.js";

/** A first version of the students' README.md, after the project's own if it has one. */
export function draftHandout(
  id: string,
  source: readonly string[],
  hiddenTests: number,
  own?: string,
): string {
  const files = fewOf(
    source.map((file) => `\`${file}\``),
    20,
  );
  const hidden =
    hiddenTests > 0 ? ` Your work is also graded with ${count(hiddenTests, "hidden test file")}.` : "";
  return `${own?.trim() || `# ${id}\n\n<!-- Describe the task here. -->`}

## What to hand in

Complete each TODO in ${files}. Keep the names that they export, and use only the packages in \`package.json\`.

The tests show what the code must do. Grading uses the instructor's copies of them.${hidden}
`;
}
