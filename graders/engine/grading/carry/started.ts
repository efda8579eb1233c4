import type { Files } from "../../model/files.js";
import type { MemberState } from "../../model/inspection.js";

export type Stub = Pick<MemberState, "file" | "symbol">;

export function stubsAmong(members: readonly MemberState[]): Stub[] {
  return members.filter(({ state }) => state === "stub").map(({ file, symbol }) => ({ file, symbol }));
}

/** Whether the student has written something of their own in the file. `stubs` are those of the template. */
export function isStarted(
  file: string,
  work: { source: Files; members: readonly MemberState[] },
  template: { source: Files; stubs: readonly Stub[] },
): boolean {
  const stubs = new Set(template.stubs.filter((stub) => stub.file === file).map(({ symbol }) => symbol));
  if (stubs.size === 0) {
    const [text, original] = [work, template].map(({ source }) => (source[file] ?? "").replace(/\s/g, ""));
    return text !== "" && text !== original;
  }
  // A member with no place is one that the analysis could not see, and only assumes to be there.
  return work.members.some(
    ({ symbol, state, location, ...member }) =>
      member.file === file &&
      stubs.has(symbol) &&
      location &&
      (state === "written" || state === "not-exported"),
  );
}
