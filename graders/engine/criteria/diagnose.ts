// Finds the cause behind a test that did not pass.
import type { MemberState } from "../model/inspection.js";
import type { Cause, ItemStatus, SourceLocation } from "../model/item.js";
import { placeOf } from "../model/place.js";
import { shorten } from "../model/wording.js";
import type { Failure, Outcome, Runaway } from "../model/outcome.js";
import type { Causes } from "./causes.js";
import { isStackOverflow, thrownAt } from "./evidence.js";
import { namedSubject } from "./subject.js";

export interface Diagnosis {
  status: ItemStatus;
  reason?: string;
  cause?: string;
  location?: SourceLocation;
}

export interface FailedTest {
  outcome: Outcome;
  /** The names of the test's `describe` blocks, and then its own. */
  path: readonly string[];
  /** Nothing that a hidden test printed or threw may reach the student. */
  hidden: boolean;
}

const RUNAWAYS: Record<Runaway["limit"], Pick<Cause, "title" | "advice">> = {
  steps: {
    title: "Your code was stopped after too many function calls: it is endless or too slow",
    advice:
      "Check that each function which calls itself, or starts itself again, has a case where it stops. If it has, avoid working out the same result again and again.",
  },
  work: {
    title: "Your code does too much work",
    advice:
      "Look for work that is repeated for each element: a loop in a loop, or a loop that searches, copies or shifts a whole array, as indexOf, includes, slice, shift and ... do. A Set, a Map or a result that you keep can often replace it.",
  },
  cpu: {
    title: "Your code ran for too long and was stopped",
    advice:
      "Look for a loop that does heavy work, a huge array or string, or a regular expression with nested repeats such as (a+)+.",
  },
  clock: {
    title: "Your code did not finish in time",
    advice: "Look for a promise that is never resolved, a long wait, or work that never ends.",
  },
  memory: {
    title: "Your code used too much memory and was stopped",
    advice: "Look for an array, set or string that keeps growing, or one made with a huge size.",
  },
  crash: {
    title: "Your code crashed the program that runs the tests",
    advice: "Look for a huge array or string, or for something thrown that is not an Error.",
  },
};

/** Only the first digit is kept, because the exact count could tell a student about a hidden test's input. */
function roughly(turns: number): string {
  return Number(String(turns).replace(/(?<=.)./g, "0")).toLocaleString("en-US");
}

export function describeRunaway({ limit, loop, what, turns = 1 }: Runaway): Omit<Cause, "id"> {
  const [, file, line] = /^(.*):(\d+)$/s.exec(loop ?? "") ?? [];
  if (file === undefined) return { kind: "runaway", ...RUNAWAYS[limit] };
  if (limit === "work") {
    const { title, advice } = RUNAWAYS.work;
    const location = { file, line: Number(line) };
    return { kind: "runaway", title: `${title}, most of all in ${what} at ${loop}`, advice, location };
  }
  return {
    kind: "runaway",
    title: `The loop at ${loop} was stopped after at least ${roughly(turns)} turns: it is endless or too slow`,
    advice:
      "Check that something in the loop changes on every turn, so that its condition becomes false. If it does, find a way that needs fewer turns.",
    location: { file, line: Number(line) },
  };
}

export function statusOfRunaway({ limit }: Runaway): "failed" | "timed-out" {
  return limit === "memory" || limit === "crash" || limit === "work" ? "failed" : "timed-out";
}

function stubBehind(members: readonly MemberState[], failure: Failure): MemberState | undefined {
  const at = thrownAt(failure);
  return members.findLast(({ state, symbol, location, lastLine = 0 }) => {
    if (state !== "stub") return false;
    const holdsIt =
      at !== undefined && location?.file === at.file && location.line <= at.line && at.line <= lastLine;
    return holdsIt || failure.message.includes(` ${symbol} is not implemented`);
  });
}

function absenceBehind(members: readonly MemberState[], { message }: Failure): MemberState | undefined {
  if (!message.includes("TypeError")) return undefined;
  const absent = members.filter(({ state }) => state === "missing" || state === "not-exported");
  const used = /([\w$]+) is not a (function|constructor)/.exec(message)?.[1];
  if (used !== undefined) return absent.find(({ symbol }) => symbol.split(".").at(-1) === used);
  return /value undefined|of undefined|'instanceof'/.test(message)
    ? absent.find(({ symbol }) => !symbol.includes("."))
    : undefined;
}

function causeOfFailure(
  failure: Failure,
  { outcome, path, hidden }: FailedTest,
  members: readonly MemberState[],
  causes: Causes,
): string | undefined {
  const location = thrownAt(failure);
  if (failure.violation) return causes.ofViolation(failure.violation, location);
  const subject = namedSubject(members, path);
  const member =
    stubBehind(members, failure) ??
    absenceBehind(members, failure) ??
    (subject?.state === "written" ? undefined : subject);
  if (member) return causes.ofMember(member);

  const key = `${outcome.during} ${location ? placeOf(location) : path[0]}`;
  if (isStackOverflow(failure)) {
    const advice =
      "Give it a case where it returns without calling itself, and check that every call gets closer to it. If both hold, use a loop: calls can go only some thousands of levels deep.";
    return causes.add(`overflow ${key}`, {
      kind: "runaway",
      title: "A function calls itself without end, or too many levels deep",
      advice,
      location,
    });
  }
  const said = hidden ? "" : `: ${shorten(failure.message, 200)}`;
  if (outcome.during === "load") {
    const advice =
      "Code outside functions runs as soon as its file is imported. Fix it or take it out, and check for two files that import each other.";
    return causes.add(key, {
      kind: "load-error",
      title: `${location?.file ?? "Your code"} fails as it is loaded${said}`,
      advice,
      location,
    });
  }
  if (outcome.during !== "set-up") return undefined;
  const advice = "These tests start by making objects with your code, so fix that first.";
  return causes.add(key, {
    kind: "set-up",
    title: `The set-up for "${path[0] ?? "the tests"}" failed${said}`,
    advice,
    location,
  });
}

export function diagnose(test: FailedTest, members: readonly MemberState[], causes: Causes): Diagnosis {
  const { status, during, failure, runaway } = test.outcome;
  if (status === "unfinished")
    return { status: "blocked", reason: "Not run: your code had used up its time in other tests." };
  if (status === "skipped") return { status: "failed", reason: "The test was skipped, so it earns nothing." };
  if (runaway) {
    const cause = describeRunaway(runaway);
    return {
      status: statusOfRunaway(runaway),
      cause: causes.add(runaway.loop ?? cause.title, cause),
      location: cause.location,
      reason:
        runaway.limit === "work"
          ? `Your code is too slow here: it needs more than ${runaway.factor} times the work of the instructor's solution.`
          : undefined,
    };
  }
  const cause = failure && causeOfFailure(failure, test, members, causes);
  const threw = cause === undefined && test.hidden && thrownAt(failure) !== undefined;
  return {
    status: during ? "blocked" : "failed",
    cause,
    reason: threw ? "Your code threw an error in this test." : undefined,
  };
}
