// For the formats that have a fixed entry for each item, in which each must be explained alone.
import type { Item } from "../../model/item.js";
import type { CriterionResult } from "../../model/result.js";
import type { View } from "../../model/student-view.js";
import { textBlocks, type Block } from "./blocks.js";
import { causeBlocks, entryOf, needsEvidence } from "./entries.js";
import { findingHeading, type Finding } from "./findings.js";

/** Explains an item together with its cause, or after the finding that it belongs to, if that is among `findings`. */
export function whyFailed(
  item: Item,
  criterion: CriterionResult,
  view: View,
  findings: readonly Finding[],
): Block[] {
  const finding = findings.find(({ items }) => item.id !== undefined && items.includes(item.id));
  if (finding?.kind === "bug" || (finding?.kind === "criterion" && !finding.isList)) {
    const { blocks } = entryOf({ criterion, item: { ...item, location: undefined } });
    return [...textBlocks(findingHeading(finding)), ...finding.blocks, ...blocks];
  }
  const { blocks } = entryOf({ criterion, item });
  const cause = view.causes.find(({ id }) => id === item.cause);
  if (!cause) return blocks;
  const title = finding?.kind === "cause" ? findingHeading(finding) : cause.title;
  return [...textBlocks(title), ...causeBlocks(cause), ...(needsEvidence(cause) ? blocks : [])];
}
