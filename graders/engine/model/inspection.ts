import type { Files } from "./files.js";
import type { Item, Problem, SourceLocation } from "./item.js";

/** How the submission stands on one exported function, class or public member of the template. */
export interface MemberState {
  /** `Queue`, `Queue.take`, `Queue.constructor` or `area`. */
  symbol: string;
  /** Where the template has it. */
  file: string;
  state: "written" | "stub" | "missing" | "not-exported";
  /** Its declaration; for a missing one, the look-alike or else its class. */
  location?: SourceLocation;
  lastLine?: number;
  /** A name in the submission that looks like a misspelling of this one. */
  lookAlike?: string;
}

/** A member that a student's test uses, but that the template does not have. */
export interface UnlistedMember {
  symbol: string;
  location: SourceLocation;
}

/** Everything that can be said of a submission without running it. */
export interface Inspection {
  /** The first in each file of `src/` that does not parse. */
  syntaxErrors: Required<Problem>[];
  /** Compiler errors in `src/`, and comments there that switch the compiler off. */
  typeErrors: Problem[];
  members: MemberState[];
  /** One item for each rule, by the id of the structure criterion. */
  structure: Record<string, Item[]>;
  /** By the id of each criterion with `initialValues`: the files that change, or why they cannot. */
  variants: Record<string, { files: Files } | { problem: Problem }>;
}
