import type { Inspection, MemberState } from "../model/inspection.js";
import type { Cause, CauseKind, SourceLocation } from "../model/item.js";
import { placeOf } from "../model/place.js";
import type { Violation } from "../model/outcome.js";

const ROOT_FIRST: readonly CauseKind[] = [
  "syntax-error",
  "refused",
  "load-error",
  "missing",
  "runaway",
  "set-up",
  "not-started",
  "needs",
];

const WRONG_EXPORTS = {
  default: { fault: "is a default export", fix: 'Take out "default"' },
  renamed: { fault: "is exported under another name", fix: 'Take out "as" and the other name' },
  "type-only": { fault: "is exported only as a type", fix: 'Take out "type"' },
};

function missingMember(member: MemberState): Pick<Cause, "title" | "advice"> {
  const { symbol, file, state, lookAlike, wrongExport } = member;
  const name = symbol.split(".").at(-1);
  if (wrongExport === "not-default") {
    return {
      title: `${symbol} is not what ${file} exports as a whole`,
      advice: `Export it as the template does, with "export default" or "module.exports =" and no braces.`,
    };
  }
  if (wrongExport) {
    const { fault, fix } = WRONG_EXPORTS[wrongExport];
    return {
      title: `${symbol} ${fault}, but the tests import it by name`,
      advice: member.isCommonJs
        ? `Export it from ${file} as the template does, such as with "module.exports = { ${symbol} }".`
        : `${fix} in ${file}, and export ${symbol} by name: write "export" before its declaration, as the template does.`,
    };
  }
  if (state === "not-exported") {
    return {
      title: `${symbol} is not exported`,
      advice: member.isCommonJs
        ? `Add it to module.exports in ${file}, as the template does.`
        : `Write "export" before it in ${file}, as the template does.`,
    };
  }
  const advice =
    lookAlike === undefined
      ? `Add it to ${file}, with the name and parameters that the handout gives.`
      : `You wrote "${lookAlike}". Did you mean "${name}"? The name must match the handout letter for letter.`;
  return { title: `${symbol} is missing`, advice };
}

/**
 * The faults that explain several items, each told once. Students read them, so their words come from the
 * source text, from the grader or from a pre-test, and never from the run of a hidden test.
 */
export class Causes {
  readonly #byKey: Map<unknown, Cause> = new Map();

  constructor(private readonly inspection: Inspection) {}

  /** Root causes first, and otherwise in the order given. */
  inOrder(usedIds: ReadonlySet<string | undefined>): Cause[] {
    const all = [...this.#byKey.values()];
    const used = [...usedIds].flatMap((id) => all.find((cause) => cause.id === id) ?? []);
    return used.sort((a, b) => ROOT_FIRST.indexOf(a.kind) - ROOT_FIRST.indexOf(b.kind));
  }

  /** Gives the id of the cause under `key`. The first words given for a key stay. */
  add(key: unknown, cause: Omit<Cause, "id">): string {
    const known = this.#byKey.get(key) ?? { id: `${cause.kind}-${this.#byKey.size + 1}`, ...cause };
    this.#byKey.set(key, known);
    return known.id;
  }

  ofMember(member: MemberState): string {
    const { symbol, file, state, location } = member;
    if (state !== "stub") return this.add(member, { kind: "missing", ...missingMember(member), location });
    const advice = `Replace its TODO in ${file} with your code.`;
    return this.add(member, { kind: "not-started", title: `${symbol} is not written yet`, advice, location });
  }

  ofSyntaxError(message: string, found: SourceLocation): string {
    // The compiler's words are the ones that the student's editor shows too.
    const known = this.inspection.syntaxErrors.find(({ location }) => location.file === found.file);
    const { typeErrors, members } = this.inspection;
    // TypeScript has read the file and finds no fault in it, so the grader's own compiler may be wrong.
    const isAccepted =
      !known &&
      members.some(({ file }) => file === found.file) &&
      !typeErrors.some(({ location }) => location?.file === found.file);
    return this.add(`syntax ${found.file}`, {
      kind: isAccepted ? "load-error" : "syntax-error",
      title: `${found.file} has a syntax error: ${known?.message ?? message}`,
      advice:
        "Nothing in this file can run until it is fixed. Look at this line, and for an unclosed bracket above it.",
      location: known?.location ?? found,
    });
  }

  ofViolation(
    { kind, message, advice, location: stated }: Violation,
    thrownAt: SourceLocation | undefined,
  ): string {
    const location = stated ?? (kind === "refused" ? thrownAt : undefined);
    if (kind === "syntax-error" && location) return this.ofSyntaxError(message, location);
    const usualAdvice =
      kind === "refused"
        ? "Take it out. The handout lists what your code may use."
        : "Check the file's name and folder, and that you handed it in.";
    return this.add(`${message} ${location ? placeOf(location) : ""}`, {
      kind: kind === "build-error" ? "load-error" : kind,
      title: message,
      advice: advice ?? usualAdvice,
      location,
    });
  }
}
