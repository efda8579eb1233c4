// The public API. docs/commands.md describes it.
export type { CustomRule, RuleContext } from "./analysis/rules/custom.js";
export { grade, type GradeOptions } from "./grading/grade-one.js";
export { InputError } from "./model/errors.js";
export type { Example, Finding, Place } from "./model/finding.js";
export type { Cause, Evidence, Item, ItemStatus, SourceLocation } from "./model/item.js";
export type { CriterionResult, Result, ResultStatus } from "./model/result.js";
export { studentView, type StudentView } from "./model/student-view.js";
