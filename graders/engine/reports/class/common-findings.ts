import type { FindingTally } from "../../model/finding-tally.js";
import { count, shorten } from "../../model/wording.js";

const MOST_NAMED = 3;
const LONGEST_TITLE = 120;

/** For the summary of a batch: the findings that most students share, and a blank line. Nothing if none is shared. */
export function commonFindingLines(tally: FindingTally): string[] {
  // The members of a group hand in one submission, so they share every finding.
  const shared = tally
    .groups()
    .filter(({ students }) => new Set(students.map((each) => each.group ?? each)).size > 1)
    .slice(0, MOST_NAMED)
    .map(({ students, title }) => `  ${count(students.length, "student")}: ${shorten(title, LONGEST_TITLE)}`);
  return shared.length > 0 ? ["Common findings, with examples in the overview:", ...shared, ""] : [];
}
