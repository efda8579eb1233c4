import { judgesBehaviour } from "../../criteria/kinds.js";
import type { Cause, Item } from "../../model/item.js";
import type { CriterionResult } from "../../model/result.js";
import { explanation, hintBlocks, sourceBlocks, textBlocks, type Block } from "./blocks.js";

/** One thing that did not pass, with its explanation. */
export interface Entry {
  name: string;
  /** Such as "hidden test" or "timed out". */
  tags: string[];
  blocks: Block[];
}

/** Information for the student that does not itself cost points. */
export interface Section {
  /** A page that shows comments beside the code leaves that section out. */
  kind?: "comments";
  title: string;
  lead?: string;
  entries: Entry[];
  lines: string[];
}

export interface Failure {
  criterion: CriterionResult;
  item: Item;
}

export function hintOf({ criterion, item }: Failure): string | undefined {
  return item.hint ?? criterion.hint;
}

export function entryOf({ criterion, item }: Failure, hintLeftOut?: string): Entry {
  const hint = hintOf({ criterion, item });
  return {
    name: item.name,
    tags: [
      ...(item.hidden && judgesBehaviour(criterion) ? ["hidden test"] : []),
      ...(item.status === "timed-out" ? ["timed out"] : []),
    ],
    blocks: [
      // A test shows only that something is wrong, so its place is where to start looking.
      ...explanation(item, judgesBehaviour(criterion) ? "Start at" : undefined),
      ...(item.others ?? []).flatMap(({ message, location }) => explanation({ reason: message, location })),
      ...hintBlocks(hint === hintLeftOut ? undefined : hint),
    ],
  };
}

export function causeBlocks({ advice, location }: Cause): Block[] {
  return [...sourceBlocks(location), ...textBlocks(advice)];
}

/** A test's evidence helps only if the code ran and went wrong. For other causes it would be noise. */
export function needsEvidence({ kind }: Cause): boolean {
  return kind === "runaway" || kind === "set-up" || kind === "load-error";
}

export function entryTitle({ name, tags }: Entry): string {
  return tags.length > 0 ? `${name} (${tags.join(", ")})` : name;
}

/** For plain text, in which an entry has no heading of its own. */
export function entryBlocks(entry: Entry): Block[] {
  return [...textBlocks(entryTitle(entry)), ...entry.blocks];
}
