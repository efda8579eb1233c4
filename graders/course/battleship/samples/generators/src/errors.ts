export class RuleError extends Error {
  constructor(message: string) {
    super(message);
    this.name = "RuleError";
  }
}

export function demand(condition: boolean, message: string): asserts condition {
  if (!condition) throw new RuleError(message);
}

/** Runs the action. If it breaks a rule, reports that and gives the fallback. */
export function guarded<T>(action: () => T, fallback: T): T {
  try {
    return action();
  } catch (problem) {
    console.error(problem);
    return fallback;
  }
}
