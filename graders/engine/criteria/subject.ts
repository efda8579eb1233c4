// Guesses which of the student's members a test is about, in order to point at their own line.
import type { MemberState } from "../model/inspection.js";

function nameOf({ symbol }: MemberState): { owner: string | undefined; name: string } {
  const [first = "", second] = symbol.split(".");
  return second === undefined ? { owner: undefined, name: first } : { owner: first, name: second };
}

function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\w$]+/g));
}

/** The member that a test's `describe` blocks name outright, as in "Queue > take". */
export function namedSubject(
  members: readonly MemberState[],
  suites: readonly string[],
): MemberState | undefined {
  const words = wordsOf(suites.join(" "));
  return members.find((member) => {
    const { owner, name } = nameOf(member);
    return (
      owner !== undefined &&
      words.has(owner) &&
      suites.some((suite) => suite === name || suite === member.symbol)
    );
  });
}

/** `call` is the test's code up to where it failed, which only a pre-test may bring. */
export function likelySubject(
  members: readonly MemberState[],
  suites: readonly string[],
  call: string = "",
): MemberState | undefined {
  const words = wordsOf(suites.join(" "));
  const called = (text: string): Set<string> => new Set(text.match(/[\w$]+(?=\()/g));
  const [anywhere, lastly] = [called(call), called(call.split(/;\n/).at(-1) ?? "")];
  const weigh = (member: MemberState): number => {
    const { owner, name } = nameOf(member);
    const isOwnerNamed = owner !== undefined && words.has(owner);
    const isNamed = words.has(name) && (owner === undefined || isOwnerNamed);
    const clues =
      (isNamed ? (owner === undefined ? 2 : 6) : 0) + (lastly.has(name) ? 2 : anywhere.has(name) ? 1 : 0);
    return clues === 0 ? 0 : clues + (isOwnerNamed ? 3 : 0);
  };
  const [best] = members
    .filter((member) => member.location && weigh(member) > 0)
    .sort((a, b) => weigh(b) - weigh(a));
  return best;
}
