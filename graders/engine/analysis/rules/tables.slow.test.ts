import { describe } from "vitest";
import { ruleSchema } from "../../model/rule-options.js";

// One file runs every rule's table, since loading the compiler takes longer than any one of them.
describe.each(ruleSchema.options.map(({ shape }) => shape.rule.value))("%s", async (name) => {
  await import(`./tables/${name}.fixture.ts`);
});
