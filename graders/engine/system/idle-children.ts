// Loading the compiler or Vitest takes longer than most work with them, so a command uses each process more than once.
import type { Child, ChildKind } from "./child.js";

const IDLE_MILLISECONDS = 30_000;

/** At most one of each kind. */
const idle = new Map<string, { child: Child; timer: NodeJS.Timeout }>();
let keeps = false;

/** Until `endIdleChildren`, a child that has done its work waits a while for more. */
export function keepIdleChildren(): void {
  keeps = true;
}

export async function endIdleChildren(): Promise<void> {
  keeps = false;
  await Promise.all([...idle.values()].map(({ child }) => child.kill()));
}

export function hasRoomForIdle(kind: ChildKind): boolean {
  return keeps && !idle.has(JSON.stringify(kind));
}

export function takeIdle(kind: ChildKind): Child | undefined {
  const key = JSON.stringify(kind);
  const { child, timer } = idle.get(key) ?? {};
  idle.delete(key);
  clearTimeout(timer);
  if (child) child.onExit = undefined;
  return child;
}

/** The caller must have asked `hasRoomForIdle`. */
export function leaveIdle(kind: ChildKind, child: Child): void {
  const timer = setTimeout(() => void takeIdle(kind)?.kill(), IDLE_MILLISECONDS);
  idle.set(JSON.stringify(kind), { child, timer });
  child.onExit = () => takeIdle(kind);
}
