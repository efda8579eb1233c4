import { api } from "./api.js";
import * as forms from "./forms.js";
import * as marks from "./marks.js";
import * as moves from "./moves.js";
import { CHECKS, openTab, type State } from "./state.js";
import type { Store } from "./store.js";

export interface Shortcut {
  /** As the help shows them. */
  shown: string;
  does: string;
  /** By `KeyboardEvent.key`. */
  keys: Record<string, (store: Store) => unknown>;
}

const LEAP = 10;

function key(name: string, does: string, run: (store: Store) => unknown): Shortcut {
  return { shown: name, does, keys: { [name]: run } };
}

/** Keys that do one thing in two directions. Each pair has the forward key first. */
function both(
  shown: string,
  does: string,
  pairs: [string, string][],
  run: (store: Store, direction: 1 | -1) => unknown,
): Shortcut {
  const keys = pairs.flatMap(([forward, back]) => [
    [forward, (store: Store) => run(store, 1)] as const,
    [back, (store: Store) => run(store, -1)] as const,
  ]);
  return { shown, does, keys: Object.fromEntries(keys) };
}

function digits(prefix: string, first: number): Shortcut["keys"] {
  return Object.fromEntries(
    [..."123456789"].map((digit, index) => [
      prefix + digit,
      (store: Store) => marks.toggleNthDeduction(store, first + index),
    ]),
  );
}

function focusQueue(store: Store, control: string): void {
  store.set({ showsQueue: true });
  if (store.state.view === "class") moves.showView(store, "student");
  document.querySelector<HTMLElement>(control)?.focus();
}

export function previewFeedback({ state }: Store): void {
  window.open(api.feedbackAddress(marks.forWork(state).student), "_blank", "noopener");
}

const CLASS_KEYS: Shortcut[] = [
  key("n", "Next unmarked student", moves.openNextUnmarked),
  both("← →", "Previous or next student", [["ArrowRight", "ArrowLeft"]], moves.openNeighbour),
  key("/", "Search the queue", (store) => focusQueue(store, "#search")),
  key("w", "Choose whom the queue shows", (store) => focusQueue(store, "#show")),
  key("q", "Show or hide the queue", (store) => store.set({ showsQueue: !store.state.showsQueue })),
  key("h", "Hide or show names", moves.toggleNames),
  key("g", "The class: markers, deductions, log", (store) =>
    moves.showView(store, store.state.view === "class" ? "student" : "class"),
  ),
  key("?", "These keys", (store) => store.set({ dialog: "keys" })),
];

/** Only these repeat while they are held down, since another would decide many times over. */
const LINE_KEYS: Shortcut[] = [
  both("↓ ↑", "Scroll", [["ArrowDown", "ArrowUp"]], (_store, direction) => moves.scrollPane(direction)),
  both("j k", "Select the next or previous line", [["j", "k"]], moves.moveLine),
  both("J K", `${LEAP} lines on or back`, [["J", "K"]], (store, direction) =>
    moves.moveLine(store, LEAP * direction),
  ),
];

const READING_KEYS: Shortcut[] = [
  ...LINE_KEYS,
  both("f F", "Next or previous finding or comment", [["f", "F"]], moves.moveToNote),
  key("i", "Inputs and values of the finding at the line", moves.toggleEvidence),
  both(
    ", .",
    "Previous or next file",
    [
      [".", ","],
      ["]", "["],
    ],
    moves.showNeighbouringTab,
  ),
  key("r", "The checks and their evidence", (store) =>
    moves.showTab(store, openTab(store.state) === CHECKS ? (store.state.lastFile ?? "") : CHECKS),
  ),
  key("t", "Fold or unfold the template", (store) =>
    store.set({ foldsTemplate: !store.state.foldsTemplate }),
  ),
  key("v", "View the student's feedback page", previewFeedback),
  { shown: "Esc", does: "Back to the code, with no line selected", keys: { Escape: moves.returnToCode } },
];

const MARKING_KEYS: Shortcut[] = [
  {
    shown: "1 … 9",
    does: "Apply or take off a deduction. With Shift, 10 to 18",
    keys: { ...digits("", 0), ...digits("Digit", 9) },
  },
  key("0", "No deductions", (store) => marks.markAsFaultless(store)),
  key("d", "New deduction", (store) => forms.askNewDeduction(store)),
  key("m", "Next criterion", marks.moveCriterion),
  key("M", "Type a mark", (store) => forms.askMark(store)),
  key("c", "Comment on the line", marks.beginComment),
  key("C", "Edit the comment at the line. Empty it to remove it", marks.editSelectedComment),
  key("a", "Go to the panel, to use Tab and Enter there", () =>
    document.querySelector<HTMLElement>("#side button")?.focus(),
  ),
  key("u", "Undo your last decision here", marks.undoLast),
];

const OVERRULING_KEYS: Shortcut[] = [
  key("o", "Overrule the finding at the line", forms.askSelectedOverruling),
  key("s", "Set the score", forms.askScore),
  key("p", "Give or take points", forms.askPoints),
  key("e", "Give an extension", forms.askExtension),
  key("x", "Dismiss the reasons for review", (store) => forms.askDismissal(store)),
  key("R", "Grade a replacement", forms.askReplacement),
];

export const SHORTCUTS: Record<string, Shortcut[]> = {
  "The queue": CLASS_KEYS,
  Marking: MARKING_KEYS,
  Reading: READING_KEYS,
  Overruling: OVERRULING_KEYS,
};

function shortcutFor(
  { key, shiftKey, code }: KeyboardEvent,
  { view }: State,
): { shortcut: Shortcut; name: string } | undefined {
  const offered = view === "class" ? CLASS_KEYS : Object.values(SHORTCUTS).flat();
  // The digits of some keyboards need Shift, and others have "/" above one, so the character comes before the key's place.
  return [key, shiftKey ? code : ""]
    .flatMap((name) =>
      offered.filter(({ keys }) => Object.hasOwn(keys, name)).map((shortcut) => ({ shortcut, name })),
    )
    .at(0);
}

function textField(): HTMLInputElement | HTMLTextAreaElement | null {
  return document.querySelector("input:focus:not([type=file]), textarea:focus");
}

/** A key that had to wait goes where it would have gone a moment later: into the field that has opened, or to its shortcut. */
function obey(store: Store, event: KeyboardEvent): unknown {
  const field = textField();
  if (field && event.key.length === 1) {
    field.setRangeText(event.key, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    return field.dispatchEvent(new Event("input"));
  }
  const found = field || store.state.dialog ? undefined : shortcutFor(event, store.state);
  return found?.shortcut.keys[found.name]?.(store);
}

export function handleKey(store: Store, event: KeyboardEvent): void {
  const { key, target, repeat } = event;
  if (
    event.metaKey ||
    event.ctrlKey ||
    event.altKey ||
    event.defaultPrevented ||
    !(target instanceof Element)
  )
    return;
  const shortcut = shortcutFor(event, store.state)?.shortcut;
  const isForControl =
    store.state.dialog ?? textField() ?? (target.matches("select, pre") && key.startsWith("Arrow"));
  const isAhead = store.isBusy && (key.length === 1 || key.startsWith("Arrow"));
  if (!isAhead && (isForControl || !shortcut)) return;
  event.preventDefault();
  if (!repeat || (shortcut && LINE_KEYS.includes(shortcut))) store.act(() => obey(store, event));
}
