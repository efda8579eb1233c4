import { z } from "zod";
import type { Kind } from "../kind.js";

/** Staff give the mark, after grading. */
export const manual: Kind = {
  name: "manual",
  options: z.object({}),
  judges: "by-hand",
  requires: () => ({}),
  items: (_criterion, { mode }) => (mode === "grade" ? [{ name: "Marked by hand", status: "pending" }] : []),
  forKit: () => ({}),
  words: { gradedLater: "the parts marked by hand" },
};
