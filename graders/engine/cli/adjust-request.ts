// Turns the flags of `adjust` into decisions.
import type { AdjustRequest } from "../grading/class/adjust-class.js";
import type { DecisionRequest, Line } from "../model/decision.js";
import { InputError } from "../model/errors.js";
import type { SandboxChoice } from "../runner/runner.js";

export interface AdjustFlags {
  student?: string;
  mark?: string[];
  points?: string;
  due?: string;
  score?: string;
  item?: string[];
  finding?: string;
  comment?: string;
  edit?: string;
  dismiss?: boolean;
  replace?: string;
  define?: string;
  criterion?: string;
  retire?: string;
  deduct?: string[];
  undeduct?: string[];
  clean?: string[];
  share?: string;
  undo?: string[];
  restore?: boolean;
  list?: boolean;
  reason?: string;
  as?: string;
  course?: string;
  sandbox?: SandboxChoice;
}

/** These change a result in words of the marker's own, so they need a reason. */
const WITH_REASON: readonly string[] = ["mark", "points", "due", "score", "item", "finding", "dismiss"];

/** Splits at the last "=", since a test's name may hold one. */
function split(flag: string, typed: string, form: string): [string, string] {
  const [, name, value] = /^(.+)=([^=]*)$/s.exec(typed) ?? [];
  if (name !== undefined && value !== undefined) return [name.trim(), value.trim()];
  throw new InputError(`--${flag} takes ${form}. It was given "${typed}".`);
}

function splitVerdict(flag: string, typed: string): [string, "pass" | "fail"] {
  const form = "<id>=pass or <id>=fail";
  const [id, word] = split(flag, typed, form);
  const verdict = word.toLowerCase();
  if (verdict === "pass" || verdict === "fail") return [id, verdict];
  throw new InputError(`--${flag} takes ${form}. It was given "${typed}".`);
}

function readLine(flag: string, typed: string): Line {
  const [, file, line] = /^(.+?):(\d{1,9})(?::\d+)?$/s.exec(typed.trim()) ?? [];
  if (file !== undefined) return { file, line: Number(line) };
  throw new InputError(`--${flag} needs <file>:<line>, such as Queue.ts:12. It was given "${typed}".`);
}

function classRequests({
  undo = [],
  define,
  criterion,
  retire,
  share,
  finding,
  reason,
}: AdjustFlags): DecisionRequest[] {
  const requests: DecisionRequest[] = undo.map((decision) => ({
    kind: "undo",
    decision: decision.trim(),
    reason,
  }));
  if (define !== undefined) {
    const [deduction, points] = define.includes("=") ? split("define", define, "<name>=<points>") : [define];
    requests.push({ kind: "define", deduction, criterion, points, text: reason });
  }
  if (retire !== undefined) requests.push({ kind: "remove-deduction", deduction: retire, reason });
  if (share !== undefined)
    requests.push({ kind: "share", markers: share.split(",").filter((each) => each.trim()) });
  if (finding !== undefined) {
    const [id, verdict] = splitVerdict("finding", finding);
    requests.push({ kind: "finding", finding: id, verdict, reason: reason ?? "" });
  }
  return requests;
}

function studentRequests(flags: AdjustFlags, student: string): DecisionRequest[] {
  const { mark = [], item = [], deduct = [], undeduct = [], clean = [], comment, reason = "" } = flags;
  const about = { student, reason };
  return [
    ...mark.map((each): DecisionRequest => {
      const [criterion, value] = split("mark", each, "<criterion>=<points>, such as style=4");
      return { kind: "mark", criterion, value, ...about };
    }),
    ...item.map((each): DecisionRequest => {
      const [id, verdict] = splitVerdict("item", each);
      return { kind: "item", item: id, verdict, ...about };
    }),
    ...undeduct.map((deduction): DecisionRequest => ({ kind: "undeduct", deduction, ...about })),
    ...deduct.map((each): DecisionRequest => {
      const [deduction = "", place] = each.split(/@(.*)/s);
      return {
        kind: "deduct",
        deduction,
        place: place === undefined ? undefined : readLine("deduct", place),
        ...about,
      };
    }),
    ...clean.map((criterion): DecisionRequest => ({ kind: "no-deductions", criterion, ...about })),
    ...(["points", "due", "score"] as const).flatMap((kind): DecisionRequest[] => {
      const value = flags[kind];
      return value === undefined ? [] : [{ kind, value, ...about }];
    }),
    ...(comment === undefined
      ? []
      : [
          {
            kind: "comment" as const,
            student,
            ...readLine("comment", comment),
            text: reason,
            edits: flags.edit,
          },
        ]),
    // It comes last, so that it clears what the others leave.
    ...(flags.dismiss ? [{ kind: "dismiss" as const, ...about }] : []),
  ];
}

export function adjustRequestFrom(flags: AdjustFlags): AdjustRequest {
  const { student, restore, list, reason, replace: path, course, sandbox } = flags;
  const own = studentRequests(flags, student ?? "");
  const decisions = [...classRequests(flags), ...own];
  const decides = decisions.length > 0 || path !== undefined;
  if ((restore && decides) || (list && (restore || decides)))
    throw new InputError(`Pass --${list ? "list" : "restore"} alone, and adjust in a second command.`);
  if (path !== undefined && decisions.length > 0)
    throw new InputError("Pass --replace alone, and decide on the new files in a second command.");
  if (restore || list || (student === undefined && !decides && reason === undefined))
    return { student, decisions, restore };
  if (student === undefined && (own.length > 0 || decisions.length === 0))
    throw new InputError("Name the student or the group after the out folder.");
  if (!decides) {
    throw new InputError(
      "Say what to adjust, as with --mark, --deduct, --points, --due, --score, --item, --comment, --dismiss or --replace. --list shows what was decided.",
    );
  }
  if (student !== undefined && flags.finding !== undefined)
    throw new InputError(
      "--finding reaches everyone who has it, so name no student. For one student, use --item.",
    );
  const needsReason =
    path !== undefined ||
    flags.comment !== undefined ||
    decisions.some(({ kind }) => WITH_REASON.includes(kind));
  if (needsReason && !reason?.trim()) throw new InputError("Say why with --reason. The student sees it.");
  const replace =
    path === undefined ? undefined : { student: student ?? "", path, course, sandbox, reason: reason ?? "" };
  return { student, decisions, replace, marker: flags.as };
}
