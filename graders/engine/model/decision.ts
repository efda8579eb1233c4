// What staff decide, as it is asked for and as it stands in the log.

export interface Line {
  file: string;
  /** From 1. */
  line: number;
}

/** A line as the marker saw it, so that it can be followed into other files. */
export interface AnchoredLine extends Line {
  text: string;
  fileHash: string;
}

/** Whom a request is about. */
interface ForStudent {
  /** An id, or any other word that names a student or a group. */
  student: string;
  /** Also reaches everyone who shares this student's work. */
  wholeGroup?: boolean;
}

/** What a marker asks for. Students see the `reason` of whatever changes their result. */
export type DecisionRequest =
  | (ForStudent &
      (
        | { kind: "mark"; criterion: string; value: number | string; reason: string }
        | { kind: "points" | "score"; value: number | string; reason: string }
        | { kind: "due"; value: string; reason: string }
        /** Clears the reasons for review with these ids. With no list it clears all, and confirms what is flagged. */
        | { kind: "dismiss"; reviews?: string[]; reason: string }
        | { kind: "item"; item: string; verdict: "pass" | "fail"; reason: string }
        /** `text` is Markdown. `edits` is the id of the comment that this one rewrites. */
        | ({ kind: "comment"; text: string; edits?: string } & Line)
        | { kind: "remove-comment"; comment: string }
        | { kind: "deduct"; deduction: string; place?: Line; reason?: string }
        /** Taking off the last deduction leaves the criterion unmarked. */
        | { kind: "undeduct"; deduction: string; reason?: string }
        | { kind: "no-deductions"; criterion: string; reason?: string }
      ))
  /** Overrules the finding's items for every student who has a finding with this key. */
  | { kind: "finding"; finding: string; verdict: "pass" | "fail"; reason: string }
  /** Makes a shared deduction, or changes the one with this id. `points` are taken off. */
  | { kind: "define"; deduction?: string; criterion?: string; points?: number | string; text?: string }
  | { kind: "remove-deduction"; deduction: string; reason?: string }
  | { kind: "share"; markers: string[] }
  /** Takes the id of a decision, or of an action to undo all that it decided. */
  | { kind: "undo"; decision: string; reason?: string };

/** A decision about one student, or about a group of the roster. */
export type StudentDecisionBody = {
  student: string;
  /** The hash of the files that the marker saw. */
  submission: string;
} & (
  | { kind: "mark"; criterion: string; value: number; outOf: number }
  | { kind: "points"; value: number }
  | { kind: "score"; value: number; outOf: number }
  | { kind: "due"; value: string }
  /** `confirms` names the flagged decisions that are to stand for these files. */
  | { kind: "dismiss"; reviews: string[]; confirms: string[] }
  | { kind: "item"; item: string; name: string; verdict: "pass" | "fail" }
  /** The comment's text is the decision's reason. */
  | { kind: "comment"; place: AnchoredLine; edits?: string }
  /** All that the criterion has from now on. With nothing applied, it is marked only if `none` is set. */
  | {
      kind: "deductions";
      criterion: string;
      applied: { deduction: string; place?: AnchoredLine }[];
      none?: boolean;
      outOf: number;
    }
  /** `replacement` is the hash of the files that are graded in place of the download's. */
  | { kind: "replace"; replacement: string }
);

export type ClassDecisionBody =
  | { kind: "define"; deduction: string; criterion: string; points: number; text: string; removed?: boolean }
  /** `order` has the hand-ins as they were dealt out, so that later ones move nobody's share. */
  | { kind: "share"; markers: string[]; order: string[] }
  | { kind: "undo"; decisions: string[] };

export type DecisionBody = (StudentDecisionBody | ClassDecisionBody) & {
  reason: string;
  /** The decisions on the same matter that the marker had seen. Two that both stand and differ are a conflict. */
  replaces?: string[];
};

export type Decision = DecisionBody & {
  id: string;
  /** The same for all that was recorded in one step. */
  action: string;
  by: string;
  /** ISO 8601. It is empty for a row that was typed into adjustments.csv. */
  at: string;
};

export type DecisionOf<Kind extends Decision["kind"]> = Extract<Decision, { kind: Kind }>;
export type StudentDecision = Extract<Decision, { student: string }>;

/** A decision, and what has become of it. */
export interface ListedDecision {
  decision: Decision;
  /** One line, such as `mark style=2`. */
  summary: string;
  state: "stands" | "replaced" | "undone" | "in-conflict";
  /** The code has changed since. Only `MarkingSession.student` sets it. */
  stale?: boolean;
}

export interface Deduction {
  id: string;
  criterion: string;
  /** Taken off the criterion's maximum. */
  points: number;
  /** Markdown. */
  text: string;
}

/** Decisions on one matter that differ, and were made without sight of each other. */
export interface Conflict {
  /** Absent for a matter of the whole class, such as the points of a shared deduction. */
  student?: string;
  /** Such as `criterion/style`, `item/take/3f9a1c20` or `score`. */
  subject: string;
  decisions: Decision[];
  /** One sentence that names the markers and what each decided. */
  text: string;
}
