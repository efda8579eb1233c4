import { z } from "zod";

export const ruleSchema = z.looseObject({ rule: z.string() });
export type RuleUse = z.infer<typeof ruleSchema>;
