import { z } from "zod";
import type { Item } from "../../model/item.js";
import type { LintReport, RuleReport } from "../../model/lint.js";
import { relativePath, textSchema } from "../../model/rubric.js";
import { count } from "../../model/wording.js";
import type { Kind } from "../kind.js";

const severity = z.literal(["error", "warn", "off", 2, 1, 0]);

const options = z.object({
  rules: z
    .record(
      textSchema,
      z.union(
        [severity, z.tuple([severity], z.unknown())],
        'Use "error", "warn" or "off", or a list that starts with one',
      ),
    )
    .optional()
    .describe('ESLint\'s rules, as its config gives them, such as { "eqeqeq": "error" }.'),
  config: relativePath
    .optional()
    .describe('A flat ESLint config in graders/course/<id>/, such as "eslint.config.js". Students get it.'),
});

function hintFor({ description, url }: RuleReport, own: string | undefined): string | undefined {
  const what = description && `The rule: ${description.replace(/\.$/, "")}.`;
  return (
    [own, what, url && `It is explained, with examples, at ${url}`].filter(Boolean).join(" ") || undefined
  );
}

function ruleItem(report: RuleReport, { withDirectives }: LintReport, hint: string | undefined): Item {
  const { rule: name, problems, unlisted } = report;
  const [first, ...others] = problems;
  if (!first) return { name, status: "passed" };
  const isSilenced = problems.some(({ location }) => withDirectives.includes(location.file));
  return {
    name,
    status: "failed",
    reason: `${first.message}${isSilenced ? " A comment such as eslint-disable does not turn a rule off here." : ""}`,
    location: first.location,
    others: [...others, ...(unlisted > 0 ? [{ message: `And ${count(unlisted, "more place")}.` }] : [])],
    hint: hintFor(report, hint),
  };
}

/** The source must keep to the instructor's ESLint rules. */
export const lint: Kind<z.infer<typeof options>> = {
  name: "lint",
  options,
  judges: "source",
  requires: ({ rules, config }) => ({ lint: { rules, config } }),
  items({ id, hint }, { lint: reports, inspection, isUntouched }, causes) {
    const report = reports[id];
    if (!report || "crash" in report)
      return [
        { name: "The lint rules hold", status: "blocked", reason: "ESLint could not get through your code." },
      ];
    const everyRule = (status: Item["status"], cause: string): Item[] =>
      report.rules.map(({ rule }) => ({ name: rule, status, cause }));
    // ESLint's parser for TypeScript lets some mistakes through that the compiler does not.
    const broken =
      report.unparsed ??
      inspection?.syntaxErrors.find(({ location }) => report.files.includes(location.file));
    if (broken) return everyRule("failed", causes.ofSyntaxError(broken.message, broken.location));
    if (!isUntouched) return report.rules.map((each) => ruleItem(each, report, hint));
    const title = "These earn points once you have written some code";
    return everyRule("blocked", causes.add(title, { kind: "needs", title, advice: "Work on that first." }));
  },
  forKit: ({ rules, config }) => ({ rules, config }),
  explainsWhileBlocked: true,
};
