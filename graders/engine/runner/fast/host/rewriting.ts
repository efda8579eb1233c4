import type { Node, Program } from "estree";
import type MagicString from "magic-string";
import type { SourceLocation } from "../../../model/item.js";
import type { Violation } from "../../../model/outcome.js";

/** A student's file as JavaScript, while the guards are written into it. */
export interface Rewriting {
  code: string;
  program: Program;
  output: MagicString;
  locate(node: Node): SourceLocation;
}

/** Ends the compiling of a file, which then throws the violation when it is loaded. */
export class Unloadable extends Error {
  constructor(readonly violation: Violation) {
    super(violation.message);
  }
}

/** This comment keeps the inserted statement that follows it out of the coverage figures. */
export const UNCOUNTED = "/* v8 ignore next -- @preserve */";
