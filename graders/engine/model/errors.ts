/** Bad usage or input (exit code 2). The message names the cause and the fix. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

/** The grader itself failed (exit code 3). It must never lead to a score. */
export class GraderError extends Error {
  override readonly name: string = "GraderError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
