import type { MemberState } from "../model/inspection.js";
import type { Item } from "../model/item.js";
import type { Causes } from "./causes.js";
import { diagnose } from "./diagnose.js";
import type { JudgedTest, OwnTestFile } from "./own-tests.js";

function ownTestItem({ record, outcome }: JudgedTest, members: readonly MemberState[], causes: Causes): Item {
  const { name, status, reason, location, evidence } = record;
  if (status === "passed") return { name, status };
  if (outcome?.status !== "failed") return { name, status: "pending", reason, location };
  const diagnosis = diagnose({ outcome, path: [], hidden: false }, members, causes);
  const hint = "This is one of your own tests: either it or your code is wrong. The handout says which.";
  return {
    name,
    ...diagnosis,
    reason: diagnosis.reason ?? reason,
    location: diagnosis.location ?? location,
    hint,
    evidence,
  };
}

/** In a check, the student's tests on their own code. Those still to do are listed apart, and fail nothing. */
export function ownTestItems(
  files: readonly OwnTestFile[],
  members: readonly MemberState[],
  causes: Causes,
): Item[] {
  const tests = files
    .flatMap((file) => file.tests)
    .filter(({ record, outcome }) => record.status === "passed" || outcome?.status === "failed");
  return tests.map((test) => ownTestItem(test, members, causes));
}
