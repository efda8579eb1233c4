import { Worker } from "node:worker_threads";
import { InputError, messageOf } from "../model/errors.js";

export type Handlers<Api> = { [Method in keyof Api]: (request: never) => unknown };

export interface Reusable {
  /** Forgets the work so far, and says whether the process is fit to serve another course. */
  reset(): boolean | Promise<boolean>;
}

export interface Call {
  id: number;
  method: string;
  request: unknown;
}

export interface Reply {
  id: number;
  value?: unknown;
  error?: { message: string; isInputError: boolean };
}

/** The child's side of a `ChildService`. When the parent exits, `cleanUp` runs and the process ends. */
export function serve<Api extends Handlers<Api>>(handlers: Api, cleanUp?: () => void): void {
  const answer = async ({ id, method, request }: Call): Promise<Reply> => {
    try {
      return { id, value: await handlers[method as keyof Api](request as never) };
    } catch (error) {
      return { id, error: { message: messageOf(error), isInputError: error instanceof InputError } };
    }
  };
  const end = (): void => {
    cleanUp?.();
    process.exit();
  };
  process.on(
    "message",
    (call: Call) => void answer(call).then((reply) => process.send?.(reply, () => undefined)),
  );
  for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) process.on(event, end);
  if (!process.connected) end();
}

/** Ends this process when its parent exits. It watches from a thread, so it works while the event loop is blocked. */
export function dieWithParent(): void {
  const watch = `setInterval(() => {
    try { process.kill(${process.ppid}, 0); if (process.ppid === ${process.ppid}) return; } catch {}
    process.kill(process.pid, "SIGKILL");
  }, 250)`;
  new Worker(watch, { eval: true }).unref();
}
