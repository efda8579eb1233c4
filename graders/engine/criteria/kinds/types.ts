import { z } from "zod";
import { sourceName, type Files } from "../../model/files.js";
import type { Inspection } from "../../model/inspection.js";
import type { Item } from "../../model/item.js";
import { count } from "../../model/wording.js";
import type { Causes } from "../causes.js";
import type { Kind } from "../kind.js";
import { notInspected } from "../not-inspected.js";

const MOST_TYPE_ERRORS = 20;

function nameFor(template: Files): string {
  return `${sourceName(template).replace(/^the/, "The")} has no type errors`;
}

function typesItem(name: string, { typeErrors, syntaxErrors }: Inspection, causes: Causes): Item {
  const [first, ...others] = typeErrors;
  if (!first) return { name, status: "passed" };
  const [broken] = syntaxErrors;
  const unlisted = others.length - MOST_TYPE_ERRORS;
  return {
    name,
    status: "failed",
    reason: first.message,
    location: first.location,
    others: [
      ...others.slice(0, MOST_TYPE_ERRORS),
      ...(unlisted > 0 ? [{ message: `And ${count(unlisted, "more error")}.` }] : []),
    ],
    cause: broken && causes.ofSyntaxError(broken.message, broken.location),
  };
}

/** The source must compile with the template's settings. */
export const types: Kind = {
  name: "types",
  options: z.object({}),
  judges: "source",
  requires: () => ({}),
  items: (_criterion, { inspection, template }, causes) => [
    inspection ? typesItem(nameFor(template), inspection, causes) : notInspected(nameFor(template)),
  ],
  forKit: () => ({}),
  // A student should hear of a type error from the first day.
  explainsWhileBlocked: true,
};
