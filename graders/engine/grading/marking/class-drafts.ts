// Turns a request about the whole class into decisions.
import { readPoints } from "../../gradebook/adjustment.js";
import { entriesOf } from "../../gradebook/class-record.js";
import { attributed } from "../../gradebook/decisions/describe.js";
import { scrambled } from "../../gradebook/decisions/sharing.js";
import { standingBySubject } from "../../gradebook/decisions/subjects.js";
import type { Decision, DecisionBody } from "../../model/decision.js";
import { InputError } from "../../model/errors.js";
import type { StudentRow } from "../../model/marking.js";
import { shortHash } from "../../model/short-hash.js";
import { count, didYouMean, shorten } from "../../model/wording.js";
import type { Drafting, RequestOf } from "./drafting.js";
import { findDeduction, findManualCriterion } from "./find-named.js";
import { checkedMarker, tidied } from "./requests.js";
import { StudentDrafts } from "./student-drafts.js";

const DEDUCTION_ID = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,59}$/u;

function seenOn(subject: string, { decided: { decisions }, hasSeen }: Drafting): string[] {
  const seen = decisions.log.filter((each) => !("student" in each) && hasSeen(each));
  const standing = standingBySubject(seen, ({ id }) => !decisions.undone.has(id));
  return (standing.get(subject) ?? []).map(({ id }) => id);
}

/** Made from the words, so that two markers who write the same deduction in two copies make one. */
function newDeductionId({ criterion, points, text }: RequestOf<"define">): string {
  const words = (text ?? "").toLowerCase().match(/[a-z\d]+/g) ?? [];
  const hash = shortHash(JSON.stringify([criterion, String(points), text])).slice(0, 4);
  return [...words.slice(0, 3).map((word) => word.slice(0, 12)), hash].join("-");
}

export function definition(request: RequestOf<"define">, drafting: Drafting): DecisionBody {
  const { record, decisions } = drafting.decided;
  const deduction = request.deduction ?? newDeductionId(request);
  if (!DEDUCTION_ID.test(deduction)) {
    throw new InputError(
      `"${shorten(deduction, 70)}" cannot name a deduction. Use up to 60 letters, digits and hyphens, such as magic-numbers.`,
    );
  }
  const before = decisions.deductions.get(deduction);
  const { id: criterion, points: most } = findManualCriterion(
    record.assignment,
    request.criterion ?? before?.criterion,
  );
  if (before && before.criterion !== criterion)
    throw new InputError(
      `"${deduction}" is a deduction from "${before.criterion}". Give the new one another name.`,
    );
  const [asked, text] = [request.points ?? before?.points, (request.text ?? before?.text ?? "").trim()];
  if (asked === undefined || text === "")
    throw new InputError(
      `The deduction "${deduction}" needs its points, and the words that students will read.`,
    );
  // People write a deduction with its minus sign or without, and mean the same.
  const points = Math.abs(readPoints(String(asked), "Cannot record the deduction"));
  if (points > most)
    throw new InputError(
      `"${criterion}" is worth ${most}, so a deduction cannot take ${points}. Give 0 to ${most}.`,
    );
  const replaces = seenOn(`deduction/${deduction}`, drafting);
  return { kind: "define", deduction, criterion, points, text, reason: "", replaces };
}

export function removal(request: RequestOf<"remove-deduction">, drafting: Drafting): DecisionBody {
  const { id: deduction, ...shared } = findDeduction(drafting.decided.decisions, request.deduction);
  const replaces = seenOn(`deduction/${deduction}`, drafting);
  return { kind: "define", deduction, ...shared, removed: true, reason: tidied(request.reason), replaces };
}

export function sharing(request: RequestOf<"share">, drafting: Drafting): DecisionBody {
  const { decided } = drafting;
  // The order in which the names were typed must not change the shares.
  const markers = [...new Set(request.markers.map(checkedMarker))].sort();
  const handIns = decided.record.entries.flatMap((entry) =>
    decided.workIdOf(entry) ? decided.handInOf(entry) : [],
  );
  const order = scrambled(handIns, decided.record.assignment.id);
  return { kind: "share", markers, order, reason: "", replaces: seenOn("share", drafting) };
}

export function undoing(
  { decision: asked, reason }: RequestOf<"undo">,
  { decided, root }: Drafting,
): DecisionBody {
  const { decisions, record } = decided;
  const isAsked = ({ id, action }: Decision): boolean => id === asked || action === asked;
  const logged = decisions.log.filter(isAsked);
  const named =
    logged.length > 0 ? logged : record.entries.flatMap(({ id }) => decisions.of(id).all.filter(isAsked));
  const [first] = named;
  if (!first) {
    throw new InputError(
      `There is no decision "${shorten(asked, 40)}". "shipshape adjust ${root} --list" shows the ids.`,
    );
  }
  const statesOf = (each: Decision): string[] => {
    const students = "student" in each ? decided.find(each.student) : [];
    return (students.length > 0 ? students : [undefined]).map(
      (entry) => decisions.listed(each, entry?.id).state,
    );
  };
  const open = named.filter(
    (each) =>
      each.kind !== "undo" && statesOf(each).some((state) => state === "stands" || state === "in-conflict"),
  );
  if (open.length > 0) return { kind: "undo", decisions: open.map(({ id }) => id), reason: tidied(reason) };
  if (first.kind === "undo") throw new InputError("An undo cannot be undone. Make the decision again.");
  throw new InputError(
    statesOf(first).includes("undone")
      ? `${attributed(first)} is already undone.`
      : `A later decision has taken the place of ${attributed(first)}. Undo that one first, or decide again.`,
  );
}

/** `rows` say who has which findings. */
export async function findingOverrulings(
  request: RequestOf<"finding">,
  rows: readonly StudentRow[],
  drafting: Drafting,
): Promise<DecisionBody[]> {
  const keys = new Set(rows.flatMap(({ findings }) => findings));
  // A finding's id ends in the hash of its key, and is shorter to type.
  const hash = /^[a-z-]+\/([\da-f]{8})(-\d+)?$/.exec(request.finding)?.[1];
  const key = keys.has(request.finding)
    ? request.finding
    : [...keys].find((each) => shortHash(each) === hash);
  if (key === undefined) {
    throw new InputError(
      `Nobody has the finding "${shorten(request.finding, 60)}".${didYouMean(request.finding, keys)} "shipshape adjust ${drafting.root} <student> --list" shows a student's findings.`,
    );
  }
  const sharers = new Set(
    rows.filter(({ findings }) => findings.includes(key)).map(({ student }) => student),
  );
  const bodies: DecisionBody[] = [];
  for (const entry of entriesOf(drafting.decided.record).filter(({ id }) => sharers.has(id))) {
    const drafts = await StudentDrafts.open(drafting, { entries: [entry] });
    bodies.push(...drafts.overrulings(drafts.itemsOfFinding(key), request));
  }
  drafting.remarks.push(`Overruled ${count(bodies.length, "item")} for ${count(sharers.size, "student")}.`);
  return bodies;
}
