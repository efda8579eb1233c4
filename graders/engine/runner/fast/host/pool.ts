import { EventEmitter } from "node:events";
import type { PoolWorker, WorkerRequest } from "vitest/node";
import type { WorkerProcess } from "./worker-process.js";

export const POOL_NAME = "shipshape";

/** Lends a worker to Vitest for one run. Vitest would end it afterwards, but the submission's next run needs it. */
export class BorrowedWorker implements PoolWorker {
  readonly name: string = POOL_NAME;
  readonly #events: EventEmitter = new EventEmitter();
  readonly #onMessage = (message: unknown): void => void this.#events.emit("message", message);
  readonly #onExit = (): void => void this.#events.emit("exit");

  constructor(private readonly worker: WorkerProcess) {}

  start(): Promise<void> {
    this.worker.child.on("message", this.#onMessage).on("exit", this.#onExit);
    return Promise.resolve();
  }

  stop(): Promise<void> {
    this.worker.child.off("message", this.#onMessage).off("exit", this.#onExit);
    return Promise.resolve();
  }

  send(message: WorkerRequest): void {
    const answer = (type: string, error?: Error): void =>
      queueMicrotask(() => this.#onMessage({ __vitest_worker_response__: true, type, error }));
    if (message.type === "stop") answer("stopped");
    else if (message.type === "start" && !this.worker.isAlive)
      answer("started", new Error("The worker has ended."));
    // A failed send is followed by the worker's exit, which Vitest is told about.
    else this.worker.child.send(message, () => undefined);
  }

  on(event: string, listener: (value: unknown) => void): void {
    this.#events.on(event, listener);
  }

  off(event: string, listener: (value: unknown) => void): void {
    this.#events.off(event, listener);
  }

  deserialize(data: unknown): unknown {
    return data;
  }
}
