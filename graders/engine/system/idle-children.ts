// Loading the compiler or Vitest takes longer than most work with them, so a command uses each process more than once.
import type { Child, ChildKind } from "./child.js";

const IDLE_MILLISECONDS = 30_000;

/** At most one of each kind. It is undefined where none may be kept, as in a program that calls `grade`. */
let idle: Map<string, { child: Child; timer: NodeJS.Timeout }> | undefined;

/** From now on, a child that has done its work waits a while for more. It ends with this process at the latest. */
export function keepIdleChildren(): void {
  idle ??= new Map();
}

export function hasRoomForIdle(kind: ChildKind): boolean {
  return idle?.has(JSON.stringify(kind)) === false;
}

export function takeIdle(kind: ChildKind): Child | undefined {
  const key = JSON.stringify(kind);
  const { child, timer } = idle?.get(key) ?? {};
  idle?.delete(key);
  clearTimeout(timer);
  if (child) child.onExit = undefined;
  child?.holdParent(true);
  return child;
}

/** The caller must have asked `hasRoomForIdle`. */
export function leaveIdle(kind: ChildKind, child: Child): void {
  const timer = setTimeout(() => void takeIdle(kind)?.close(), IDLE_MILLISECONDS).unref();
  idle?.set(JSON.stringify(kind), { child, timer });
  child.onExit = () => takeIdle(kind);
  child.holdParent(false);
}
