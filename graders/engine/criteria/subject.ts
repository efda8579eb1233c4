// Guesses which of the student's members a test is about, in order to point at their own line.
import type { MemberState } from "../model/inspection.js";

function partsOf({ symbol }: MemberState): { owner: string | undefined; name: string } {
  const [first = "", second] = symbol.split(".");
  return second === undefined ? { owner: undefined, name: first } : { owner: first, name: second };
}

function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\w$]+/g));
}

/** The functions and members that a test could be about: a class counts only through its members. */
function candidates(members: readonly MemberState[], path: readonly string[]): MemberState[] {
  const words = wordsOf(path.join(" "));
  return members.filter((member) => {
    const { owner, name } = partsOf(member);
    return owner === undefined
      ? !members.some(({ symbol }) => symbol.startsWith(`${name}.`))
      : words.has(owner);
  });
}

/** The member that a test names outright, as in "Queue > take > …" or "Queue > order > take gives the oldest". */
export function namedSubject(
  members: readonly MemberState[],
  path: readonly string[],
): MemberState | undefined {
  const firstWord = /^[\w$]+/.exec(path.at(-1) ?? "")?.[0];
  const fitting = candidates(members, path);
  const named = (name: string | undefined): MemberState | undefined =>
    fitting.find((member) => partsOf(member).name === name || member.symbol === name);
  return path.slice(0, -1).map(named).findLast(Boolean) ?? named(firstWord);
}

/** `call` is the test's code up to where it failed, which only a pre-test may bring. */
export function likelySubject(
  members: readonly MemberState[],
  path: readonly string[],
  call: string = "",
): MemberState | undefined {
  const called = (text: string): Set<string> => new Set(text.match(/[\w$]+(?=\()/g));
  const [inSuites, anywhere, lastly] = [
    wordsOf(path.slice(0, -1).join(" ")),
    called(call),
    called(call.split(/;\n/).at(-1) ?? ""),
  ];
  const weigh = (member: MemberState): number => {
    const { name } = partsOf(member);
    return (inSuites.has(name) ? 3 : 0) + (lastly.has(name) ? 2 : anywhere.has(name) ? 1 : 0);
  };
  const [best] = candidates(members, path)
    .filter((member) => weigh(member) > 0)
    .sort((a, b) => weigh(b) - weigh(a));
  return namedSubject(members, path) ?? best;
}
