// Moving between students, files and lines. None of it decides anything.
import type { Line } from "../../model/decision.js";
import type { QueueRow } from "../../model/marking.js";
import { count } from "../../model/wording.js";
import { api } from "./api.js";
import { inOrder, keeperOf, needsAttention, rowsAfter, type Filter } from "./queue.js";
import { CHECKS, draftOf, openTab, type State } from "./state.js";
import type { Store } from "./store.js";

const SCROLL_PIXELS = 60;

export function pane(): HTMLElement | null {
  return document.querySelector("#pane");
}

/** Stands for the view in the page's address, so that a reload and the Back button return to it. */
function hashOf({ view, student, hidesNames }: State): string {
  if (view === "class" || !student) return "#class";
  return `#student=${encodeURIComponent(hidesNames ? student.row.alias : student.row.student)}`;
}

export function rowInAddress({ rows }: State["class"]): QueueRow | undefined {
  const word = new URLSearchParams(location.hash.slice(1)).get("student");
  return rows.find(({ student }) => student === word) ?? rows.find(({ alias }) => alias === word);
}

function noteInAddress(state: State): void {
  if (location.hash === "") history.replaceState(null, "", hashOf(state));
  else if (location.hash !== hashOf(state)) history.pushState(null, "", hashOf(state));
}

export async function openStudent(store: Store, id: string): Promise<void> {
  const student = await api.student(id);
  const {
    filter,
    class: { criteria },
  } = store.state;
  const unmarked = student.row.marks.find(({ score }) => score === null)?.criterion;
  const criterion = /^unmarked:(.*)/.exec(filter.show)?.[1] ?? unmarked ?? criteria[0]?.id;
  const draft = draftOf({ ...store.state, student });
  store.set({
    student,
    view: "student",
    criterion,
    line: draft?.line,
    status: undefined,
    tab: draft?.file ?? store.state.tab,
  });
  noteInAddress(store.state);
  if (!draft) pane()?.focus();
  document.querySelector("#queue [aria-current]")?.scrollIntoView({ block: "nearest" });
}

export function showView(store: Store, view: State["view"]): void {
  store.set({ view });
  noteInAddress(store.state);
  pane()?.focus();
}

function othersInQueue({ class: { rows }, filter, hidesNames, student }: State): QueueRow[] {
  return rowsAfter(inOrder(rows, hidesNames), student?.row.student).filter(keeperOf(filter, hidesNames));
}

export async function openNeighbour(store: Store, direction: 1 | -1): Promise<void> {
  const row = othersInQueue(store.state).at(direction > 0 ? 0 : -1);
  if (row) await openStudent(store, row.student);
  else store.tell("Nobody else is in the queue.");
}

/** Once all are marked, it goes on to those who need attention. */
export async function openNextUnmarked(store: Store): Promise<void> {
  const others = othersInQueue(store.state);
  const row = others.find(({ isUnmarked }) => isUnmarked) ?? others.find(needsAttention);
  if (row) return openStudent(store, row.student);
  const {
    student,
    class: { rows },
  } = store.state;
  if (student && (student.row.isUnmarked || needsAttention(student.row)))
    return store.tell("This is the last one to do in the queue.");
  const elsewhere = rows.filter((each) => each.isUnmarked || needsAttention(each)).length;
  showView(store, "class");
  store.tell(
    elsewhere > 0
      ? `The queue is done. Outside its filter, ${count(elsewhere, "student is", "students are")} left.`
      : "Everyone is marked.",
  );
}

export async function openFirstInQueue(store: Store): Promise<void> {
  const [first] = othersInQueue({ ...store.state, student: undefined });
  if (first) await openStudent(store, first.student);
}

export function setFilter(store: Store, change: Partial<Filter>): void {
  store.set({ filter: { ...store.state.filter, ...change }, showsQueue: true });
}

/** Lists in the queue everyone who has a deduction or a finding. */
export function listInQueue(store: Store, show: string): Promise<void> | undefined {
  setFilter(store, { show, share: "", search: "" });
  return store.state.view === "class" ? openFirstInQueue(store) : undefined;
}

export function showTab(store: Store, tab: string): void {
  const before = openTab(store.state);
  store.set({
    tab,
    line: undefined,
    view: "student",
    lastFile: before === CHECKS ? store.state.lastFile : before,
  });
  pane()?.focus();
}

export function showNeighbouringTab(store: Store, direction: 1 | -1): void {
  const tabs = [...(store.state.student?.files.map(({ path }) => path) ?? []), CHECKS];
  showTab(store, tabs.at((tabs.indexOf(openTab(store.state)) + direction) % tabs.length) ?? CHECKS);
}

function showLine(store: Store, { file, line }: Line, block: ScrollLogicalPosition = "center"): void {
  store.set({ tab: file, line });
  pane()?.focus();
  pane()?.querySelector("[data-line][aria-current]")?.scrollIntoView({ block });
}

export function scrollPane(steps: number): void {
  pane()?.scrollBy(0, steps * SCROLL_PIXELS);
}

/** Skips what is folded away. After scrolling, it starts from the first line in sight. */
export function moveLine(store: Store, steps: number): void {
  const box = pane()?.getBoundingClientRect();
  const file = openTab(store.state);
  if (!box || file === CHECKS) return scrollPane(steps);
  const lines = [
    ...document.querySelectorAll<HTMLElement>("#pane .source > [data-line], #pane .fold[open] > [data-line]"),
  ];
  const isInSight = (line: Element): boolean => {
    const { top, bottom } = line.getBoundingClientRect();
    return bottom > box.top && top < box.bottom;
  };
  const index = lines.findIndex((line) => line.hasAttribute("aria-current") && isInSight(line));
  const next =
    index < 0 ? lines.find(isInSight) : lines[Math.min(lines.length - 1, Math.max(0, index + steps))];
  if (next) showLine(store, { file, line: Number(next.dataset.line) }, "nearest");
}

/** Goes round the findings and comments of all files. */
export function moveToNote(store: Store, direction: 1 | -1): void {
  const { student, line = 0 } = store.state;
  const paths = student?.files.map(({ path }) => path) ?? [];
  const order = (a: Line, b: Line): number =>
    direction * (paths.indexOf(a.file) - paths.indexOf(b.file) || a.line - b.line);
  const notes = (student?.notes ?? [])
    .filter((note) => paths.includes(note.file) && (note.kind !== "finding" || note.isLikeliest))
    .sort(order);
  const next = notes.find((note) => order(note, { file: openTab(store.state), line }) > 0) ?? notes[0];
  if (next) showLine(store, next);
  else store.tell("There is no finding or comment in this code.");
}

export function toggleEvidence(): void {
  for (const details of document.querySelectorAll<HTMLDetailsElement>(
    "#pane [aria-current] + .notes details",
  ))
    details.open = !details.open;
}

export function returnToCode(store: Store): void {
  store.set({ line: undefined });
  pane()?.focus();
}

export function showFinding(store: Store, index: number): void {
  const notes = store.state.student?.notes ?? [];
  const note = notes.find((each) => each.kind === "finding" && each.index === index);
  if (note && store.state.student?.files.some(({ path }) => path === note.file)) return showLine(store, note);
  showTab(store, CHECKS);
  document.querySelector(`#finding-${index}`)?.scrollIntoView();
}

export function toggleNames(store: Store): void {
  store.set({ hidesNames: !store.state.hidesNames, filter: { ...store.state.filter, search: "" } });
  history.replaceState(null, "", hashOf(store.state));
}
