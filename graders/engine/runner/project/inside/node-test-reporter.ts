// Node loads this as the reporter of `node:test`, in the process of the test file.
import type { TestEvent } from "node:test/reporters";

let handOver: ((events: AsyncIterable<TestEvent>) => Promise<void>) | undefined;

/** Both ends are used once, before any student code runs, so that it can neither listen nor speak here. */
export function onReport(listener: NonNullable<typeof handOver>): void {
  handOver = listener;
}

// eslint-disable-next-line require-yield -- a reporter is a generator, and this one prints nothing
export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const listener = handOver;
  handOver = undefined;
  await listener?.(events);
}
