import type { Entry } from "../../gradebook/class-record.js";
import type { DecidedClass, StudentCase } from "../../gradebook/decisions/decided-class.js";
import type { Decision, DecisionBody, DecisionRequest } from "../../model/decision.js";

export type StudentRequest = Extract<DecisionRequest, { student: string }>;
export type RequestOf<Kind> = Extract<DecisionRequest, { kind: Kind }>;
type WithoutStudent<Body> = Body extends { student: string } ? Omit<Body, "student" | "submission"> : never;
export type Draft = WithoutStudent<DecisionBody>;

/** The class as one marker is deciding on it. */
export interface Drafting {
  root: string;
  decided: DecidedClass;
  marker: string;
  /** Whether the marker knew of this decision. */
  hasSeen: (decision: Decision) => boolean;
  caseOf: (entry: Entry) => Promise<StudentCase>;
  remarks: string[];
}
