// The dialogs that ask for a decision's details. Each shows the machine's verdict and takes a reason.
import type { DecisionRequest } from "../../model/decision.js";
import type { Finding } from "../../model/finding.js";
import type { Item } from "../../model/item.js";
import type { DeductionUse } from "../../model/marking.js";
import type { ReviewReason } from "../../model/review.js";
import { count } from "../../model/wording.js";
import { formatPoints } from "../../reports/feedback/points.js";
import { api } from "./api.js";
import { readableTime } from "./describe.js";
import { hiddenNames, withoutNames } from "./hide-name.js";
import { forWork } from "./marks.js";
import { selectedLine, type Field, type Form, type State } from "./state.js";
import type { Store } from "./store.js";
import { chosenZip } from "./upload.js";

type Values = Record<string, string>;

const REASON: Field = { name: "reason", label: "Reason", hint: "The student sees it." };

function ask(
  store: Store,
  form: Omit<Form, "buttons">,
  requests: (values: Values) => DecisionRequest[],
  label: string = "Save",
): void {
  // What another marker decides while the dialog is open has not been seen.
  const seen = store.state.student?.revision;
  store.set({
    dialog: { ...form, buttons: [{ label, submit: (values) => store.decide(requests(values), seen) }] },
  });
}

export function machineScore({ student }: State): string {
  if (!student || student.machine.score === null) return "no score";
  return formatPoints(student.machine.score, student.result.maxScore);
}

/** Asks for a value and a reason, and in a group whether all its members are meant. */
function askValue(
  store: Store,
  kind: "score" | "points" | "due",
  title: string,
  lead: string,
  field: Omit<Field, "name">,
): void {
  const { student } = forWork(store.state);
  const size = store.state.student?.row.team.length ?? 1;
  const choices = [
    { value: "group", label: `All ${size} members of the group` },
    { value: "one", label: "Only this student" },
  ];
  const whom: Field[] = size > 1 ? [{ name: "whom", label: "For", type: "choice", choices }] : [];
  ask(
    store,
    { title, lead, fields: [{ name: "value", ...field }, REASON, ...whom] },
    ({ value = "", reason = "", whom }) => [{ kind, student, wholeGroup: whom === "group", value, reason }],
  );
}

export function askScore(store: Store): void {
  const lead = `The machine gave ${machineScore(store.state)}. A score that you set is final: no penalty or adjustment changes it.`;
  askValue(store, "score", "Set the score", lead, {
    label: `Score, of ${store.state.student?.result.maxScore}`,
  });
}

export function askPoints(store: Store): void {
  askValue(store, "points", "Give or take points", `The machine gave ${machineScore(store.state)}.`, {
    label: "Points",
    hint: "Such as +2 or -0.5.",
  });
}

export function askExtension(store: Store): void {
  const { due, submitted, penalty = 0 } = store.state.student?.result.lateness ?? {};

  const lead = due
    ? `Due ${readableTime(due)}${submitted ? `, handed in ${readableTime(submitted)}` : ""}. The penalty is ${count(penalty, "point")}.`
    : "This class has no deadline.";
  askValue(store, "due", "Give an extension", lead, {
    label: "New deadline",
    value: due && readableTime(due),
    hint: "In the time zone of the policy.",
  });
}

export function askMark(store: Store, id: string | undefined = store.state.criterion): void {
  const criterion = store.state.class.criteria.find((each) => each.id === id);
  if (!criterion) return store.tell("This assignment has no manual criterion.");
  const fields = [{ name: "value", label: `Mark, of ${criterion.points}` }, REASON];
  ask(
    store,
    {
      title: `Mark: ${criterion.title}`,
      lead: "A mark that you type takes the place of any deductions.",
      fields,
    },
    ({ value = "", reason = "" }) => [
      { kind: "mark", ...forWork(store.state), criterion: criterion.id, value, reason },
    ],
  );
}

/** With no `review`, it clears all reasons, and lets the decisions stand that were made for other code. */
export function askDismissal(store: Store, review?: ReviewReason): void {
  const { reviews = [], row } = store.state.student ?? {};
  if (reviews.length === 0 && !row?.isStale) return store.tell("This student has no reason for review.");
  const stale = !review && row?.isStale ? ["The decisions that were made for other code will stand."] : [];
  const lead = [...(review ? [review] : reviews).map(({ text }) => text), ...stale].join("\n");
  const form = {
    title: "Dismiss",
    lead: withoutNames(lead, hiddenNames(store.state)),
    fields: [{ ...REASON, hint: "Only staff see it." }],
  };
  ask(
    store,
    form,
    ({ reason = "" }) => [
      { kind: "dismiss", ...forWork(store.state), reviews: review && [review.id], reason },
    ],
    "Dismiss",
  );
}

export function askOverruling(store: Store, { id = "", name, status, overruled }: Item): void {
  const verdict = status === "passed" ? "fail" : "pass";
  const title = verdict === "pass" ? "Pass this check" : "Fail this check";
  const lead = `${name}\nThe machine's verdict: ${overruled?.was ?? status}.`;
  ask(
    store,
    { title, lead, fields: [REASON] },
    ({ reason = "" }) => [{ kind: "item", ...forWork(store.state), item: id, verdict, reason }],
    title,
  );
}

export function sharersOf({ key }: Finding, state: State): number {
  return state.class.rows.filter(({ findings }) => findings.includes(key)).length;
}

export function askFindingOverruling(store: Store, finding: Finding): void {
  const { title, items, cost, key } = finding;
  const sharers = sharersOf(finding, store.state);
  const choices = [
    { value: "one", label: "This submission" },
    { value: "all", label: `All ${sharers} students who have this finding` },
  ];
  const whom: Field[] =
    sharers > (store.state.student?.row.team.length ?? 1)
      ? [{ name: "whom", label: "For", type: "choice", choices }]
      : [];
  const lead = `${title}\nThe machine did not pass ${count(items.length, "check")}, which costs ${count(cost, "point")}.`;
  const requests = ({ reason = "", whom }: Values): DecisionRequest[] =>
    whom === "all"
      ? [{ kind: "finding", finding: key, verdict: "pass", reason }]
      : items.map((item) => ({ kind: "item", ...forWork(store.state), item, verdict: "pass", reason }));
  ask(
    store,
    { title: "Overrule a finding", lead, fields: [REASON, ...whom] },
    requests,
    `Pass ${count(items.length, "check")}`,
  );
}

/** Takes the finding at the selected line, or else the first. */
export function askSelectedOverruling(store: Store): void {
  const { notes = [], findings = [] } = store.state.student ?? {};
  const place = selectedLine(store.state);
  const note = notes
    .filter((each) => each.kind === "finding")
    .find(({ file, line }) => file === place?.file && line === place.line);
  const finding = findings.find(({ index }) => index === note?.index) ?? findings[0];
  if (finding) askFindingOverruling(store, finding);
  else store.tell("This student has no finding. To fail a check, open the checks with r.");
}

function deductionFields(deduction?: DeductionUse): Field[] {
  return [
    { name: "points", label: "Points off", value: deduction?.points.toString() },
    {
      name: "text",
      label: "What is wrong",
      type: "area",
      value: deduction?.text,
      hint: "Markdown. Students see it.",
    },
  ];
}

export function askNewDeduction(store: Store, id: string | undefined = store.state.criterion): void {
  const criterion = store.state.class.criteria.find((each) => each.id === id);
  if (!criterion) return store.tell("This assignment has no manual criterion.");
  const place = selectedLine(store.state);
  const lead = `Every marker can use it. This student gets it now${place ? `, at ${place.file}:${place.line}` : ""}.`;
  const seen = store.state.student?.revision;
  const deduction = crypto.randomUUID().slice(0, 8);
  const submit = async ({ points, text }: Values): Promise<void> => {
    // These are two steps, so that undoing the second leaves the deduction to everyone else.
    await store.decide([{ kind: "define", deduction, criterion: criterion.id, points, text }]);
    await store.decide([{ kind: "deduct", ...forWork(store.state), deduction, place }], seen);
    store.set({ criterion: criterion.id, line: undefined });
  };
  store.set({
    dialog: {
      title: `New deduction: ${criterion.title}`,
      lead,
      fields: deductionFields(),
      buttons: [{ label: "Save", submit }],
    },
  });
}

export function askDeductionChange(store: Store, deduction: DeductionUse): void {
  const seen = store.state.student?.revision;
  const buttons: Form["buttons"] = [
    {
      label: "Save for everyone",
      submit: ({ points, text }) =>
        store.decide([{ kind: "define", deduction: deduction.id, points, text }], seen),
    },
    {
      label: "Remove from everyone",
      submit: () => store.decide([{ kind: "remove-deduction", deduction: deduction.id }], seen),
    },
  ];
  const lead = `${count(deduction.students.length, "student has", "students have")} it.`;
  store.set({ dialog: { title: "Change a deduction", lead, fields: deductionFields(deduction), buttons } });
}

export function askSharing(store: Store): void {
  const { markers, marker } = store.state.class;
  const names = markers.filter(({ assigned }) => assigned > 0).map((each) => each.marker);
  const value = (names.length > 0 ? names : [marker]).join(", ");
  const fields = [
    {
      name: "markers",
      label: "Markers",
      value,
      hint: "With commas between, as each gives their name after --as.",
    },
  ];
  ask(
    store,
    {
      title: "Share out the work",
      lead: "The shares are even, and the same in every copy of the folder.",
      fields,
    },
    ({ markers = "" }) => [
      { kind: "share", markers: markers.split(",").flatMap((name) => name.trim() || []) },
    ],
  );
}

export function askReplacement(store: Store): void {
  const fields: Field[] = [
    { name: "zip", label: "A zip", type: "zip", isOptional: true },
    { name: "folder", label: "Or a folder", type: "folder", isOptional: true },
    REASON,
  ];
  const submit = async ({ reason = "" }: Values, data: FormData): Promise<unknown> =>
    store.save(api.replace(forWork(store.state).student, await chosenZip(data), reason));
  const lead = `The machine gave ${machineScore(store.state)}. These files are graded instead, now and in later runs. It takes some seconds.`;
  store.set({
    dialog: { title: "Grade a replacement", lead, fields, buttons: [{ label: "Grade", submit }] },
  });
}
