import type { Line } from "../../model/decision.js";
import type { ClassState, StudentState } from "../protocol.js";
import type { Outage } from "./api.js";
import type { Filter } from "./queue.js";

export interface Field {
  name: string;
  label: string;
  type?: "text" | "area" | "zip" | "folder" | "choice";
  value?: string;
  choices?: { value: string; label: string }[];
  hint?: string;
  isOptional?: boolean;
}

/** A dialog that asks for a decision's details. It stays open, with what was typed, until that is saved. */
export interface Form {
  title: string;
  lead?: string;
  fields: Field[];
  buttons: { label: string; submit: (values: Record<string, string>, data: FormData) => Promise<unknown> }[];
}

/** A comment that is being written. */
export interface Draft extends Line {
  text: string;
  edits?: string;
}

/** What the browser keeps for a reload. */
export interface Settings {
  filter: Filter;
  hidesNames: boolean;
  foldsTemplate: boolean;
  showsQueue: boolean;
  /** The open file's path, or `CHECKS`. It stays from student to student. */
  tab: string;
  /** By student. */
  drafts: Record<string, Draft | undefined>;
  /** Offered again in the next dialog. Latest first. */
  reasons: string[];
}

export interface State extends Settings {
  class: ClassState;
  student?: StudentState;
  view: "student" | "class";
  /** The file that was open before the checks were. */
  lastFile?: string;
  /** The selected line of the open file. */
  line?: number;
  /** The manual criterion that the number keys mark. */
  criterion?: string;
  dialog?: Form | "keys";
  outage?: Outage;
  status?: { kind: "saving" | "saved" | "failed" | "news"; text: string };
}

/** The tab of findings and checks. No file has this path. */
export const CHECKS = "/";

/** The marker's own share, if they have one, and otherwise the whole class. */
export function usualShare({ marker, markers }: ClassState): string {
  return markers.some((each) => each.marker === marker && each.assigned > 0) ? marker : "";
}

export function loadSettings(course: ClassState): Settings {
  const { key } = course;
  const usual = {
    hidesNames: false,
    foldsTemplate: true,
    showsQueue: true,
    tab: "",
    drafts: {},
    reasons: [],
  };
  // A filter lasts only as long as the tab, since one that was forgotten overnight would hide students.
  const filter = { show: "all", share: usualShare(course), search: "" };
  try {
    const stored = (storage: Storage): object => JSON.parse(storage.getItem(key) ?? "{}") as object;
    return { ...usual, ...stored(localStorage), filter: { ...filter, ...stored(sessionStorage) } };
  } catch {
    return { ...usual, filter };
  }
}

export function storeSettings(state: State): void {
  const { hidesNames, foldsTemplate, showsQueue, tab, drafts, reasons } = state;
  try {
    localStorage.setItem(
      state.class.key,
      JSON.stringify({ hidesNames, foldsTemplate, showsQueue, tab, drafts, reasons }),
    );
    sessionStorage.setItem(state.class.key, JSON.stringify(state.filter));
  } catch {
    // A browser may refuse to store anything. Marking works without it.
  }
}

/** The tab that is shown. This student may lack the file that was open for the last one. */
export function openTab({ student, tab }: State): string {
  const paths = student?.files.map(({ path }) => path) ?? [];
  return tab === CHECKS || paths.includes(tab) ? tab : (paths[0] ?? CHECKS);
}

export function selectedLine(state: State): Line | undefined {
  const file = openTab(state);
  return state.line === undefined || file === CHECKS ? undefined : { file, line: state.line };
}

export function draftOf({ drafts, student }: State): Draft | undefined {
  return student && Object.hasOwn(drafts, student.row.student) ? drafts[student.row.student] : undefined;
}
