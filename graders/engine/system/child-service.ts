import { Child, type ChildKind } from "./child.js";
import { hasRoomForIdle, leaveIdle, takeIdle } from "./idle-children.js";
import type { Handlers, Reusable } from "./serve.js";

const RESETTING_SECONDS = 10;

/** Starts a child that the first service of its kind will take, so that it loads while this process does. */
export function startAhead(kind: ChildKind): void {
  if (hasRoomForIdle(kind)) leaveIdle(kind, new Child(kind));
}

/** Calls the functions that a child process passes to `serve`. A dead child is replaced at the next call. */
export class ChildService<Api extends Handlers<Api> & Reusable> {
  #child: Child | undefined;

  /** `onEnd` is called whenever a child stops serving, for any reason. */
  constructor(
    private readonly kind: ChildKind,
    private readonly onEnd?: () => void,
  ) {}

  /** Starts the child ahead of its first call. */
  warmUp(): void {
    this.#running();
  }

  call<Method extends keyof Api & string>(
    method: Method,
    request: Parameters<Api[Method]>[0],
    seconds?: number,
  ): Promise<Awaited<ReturnType<Api[Method]>>> {
    return this.#running().call(method, request, seconds) as Promise<Awaited<ReturnType<Api[Method]>>>;
  }

  /** Ends the child. */
  async close(): Promise<void> {
    await this.#child?.close();
  }

  /** Leaves the child for the next service of its kind where that is allowed, and ends it otherwise. */
  async release(): Promise<void> {
    const child = this.#child;
    if (!child || child.isBusy || !hasRoomForIdle(this.kind)) return this.close();
    const isReusable = await child.call("reset", undefined, RESETTING_SECONDS).catch(() => false);
    if (!isReusable || child !== this.#child || child.isBusy || !hasRoomForIdle(this.kind))
      return this.close();
    this.#forget();
    leaveIdle(this.kind, child);
  }

  #running(): Child {
    this.#child ??= Object.assign(takeIdle(this.kind) ?? new Child(this.kind), {
      onExit: () => this.#forget(),
    });
    return this.#child;
  }

  #forget(): void {
    this.#child = undefined;
    this.onEnd?.();
  }
}
