import { z } from "zod";
import type { Kind } from "../kind.js";
import { tests } from "./tests.js";

const options = z.object({
  suites: z
    .array(z.string().min(1))
    .min(1)
    .describe('The describe paths of its tests, such as "large inputs".'),
  factor: z
    .number()
    .min(1)
    .max(1_000_000)
    .default(20)
    .describe("A test may take this many times the work that the reference does for it."),
});

/** The tests of some suites must pass, with not much more work than the reference does. */
export const efficiency: Kind<z.infer<typeof options>> = {
  name: "efficiency",
  options,
  judges: "behaviour",
  requires: ({ suites, factor }) => ({ suites, workFactor: factor }),
  items: (criterion, facts, causes) => tests.items(criterion, facts, causes),
  forKit: (criterion, preTests) => ({
    suites: tests.forKit(criterion, preTests).suites,
    factor: criterion.factor,
  }),
  verify: { templateFix: tests.verify?.templateFix },
  words: { need: "a test of efficiency passes", gradedLater: tests.words?.gradedLater },
};
