import type { Files } from "./files.js";
import type { Item, Problem, SourceLocation } from "./item.js";
import type { PublicMaterial } from "./material.js";
import type { Assignment } from "./rubric.js";
import type { RuleUse } from "./rule-options.js";

/** Whether the submission has written one exported function, class or public member of the template. */
export interface MemberState {
  /** `Queue`, `Queue.take`, `Queue.constructor` or `area`. */
  symbol: string;
  /** Where the template has it. */
  file: string;
  state: "written" | "stub" | "missing" | "not-exported";
  /** Where it is declared. For a missing member, this is the similar name or else its class. */
  location?: SourceLocation;
  lastLine?: number;
  /** A name in the submission that looks like a misspelling of this one. */
  lookAlike?: string;
  /** Set if it is exported, but not in a way that lets a test import it as the template has it. */
  wrongExport?: "default" | "not-default" | "renamed" | "type-only";
  /** Set if it is not exported, and the template exports it through `module.exports`. */
  isCommonJs?: true;
}

/** Where the source has a function, a method or a field with a value, public or not. */
export interface FunctionSpan {
  symbol: string;
  file: string;
  firstLine: number;
  lastLine: number;
  /** As they are written. Absent for a value that is no function. */
  parameterTypes?: string[];
}

/** A member that a student's test uses, but that the template does not have. */
export interface UnlistedMember {
  symbol: string;
  location: SourceLocation;
}

/** All of a course that an inspection reads. It has no titles, hints or points, so editing those reruns nothing. */
export interface InspectionSetting extends Pick<
  PublicMaterial,
  "template" | "typeSettings" | "customRules" | "packagesFrom"
> {
  assignment: Pick<Assignment, "given" | "allow" | "project">;
  /** By the id of the criterion that asks for them. */
  rules: Record<string, RuleUse[]>;
  initialValues: Record<string, Record<string, string>>;
}

/** How one rule went, in the rule's own words. */
export interface RuleVerdict extends Item {
  /** The code that the rule is about is missing or still a stub. */
  isUnwritten?: boolean;
}

/** Everything that can be said of a submission without running it. */
export interface Inspection {
  /** The first in each source file that does not parse. */
  syntaxErrors: Required<Problem>[];
  /** Compiler errors in the source, and comments there that switch the compiler off. */
  typeErrors: Problem[];
  members: MemberState[];
  functions: FunctionSpan[];
  /** One verdict for each rule, by the id of the criterion. */
  structure: Record<string, RuleVerdict[]>;
  /** By the id of each criterion with `initialValues`: the files that change, or why they cannot. */
  variants: Record<string, { files: Files } | { problem: Problem }>;
}
