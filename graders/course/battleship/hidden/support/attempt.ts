/** An answer, or the fact that there is none, so that a missing method fails only its own tests. */
export function attempt(question: () => unknown): unknown {
  try {
    return question();
  } catch {
    return "no answer";
  }
}
