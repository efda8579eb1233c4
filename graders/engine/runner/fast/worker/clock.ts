import { deepFreeze } from "./harden.js";

const START = Date.UTC(2030, 0, 15, 12);
/** Reading the clock moves it a little, so that code which waits for it in a loop ends. */
const MILLISECONDS_PER_READ = 0.01;

/** The time that tested code sees. It is the same in every run: only timers and reading move it. */
export class Clock {
  #elapsed: number = 0;

  get elapsed(): number {
    return this.#elapsed;
  }

  reset(): void {
    this.#elapsed = 0;
  }

  advanceTo(elapsed: number): void {
    this.#elapsed = Math.max(this.#elapsed, elapsed);
  }

  /** Puts the realm's `Date` on this clock. It must run before Vitest takes its own reference to `Date`. */
  install(realm: typeof globalThis): void {
    const Native = realm.Date;
    const now = (): number => START + Math.floor((this.#elapsed += MILLISECONDS_PER_READ));
    Native.now = now;
    realm.Date = Native.prototype.constructor = new Proxy(Native, {
      apply: () => new Native(now()).toString(),
      construct: (target, values, heir) =>
        Reflect.construct(target, values.length > 0 ? values : [now()], heir) as Date,
    });
  }
}

/** Makes a `Date` that forwards every use to `current()`, which a test may have faked. */
export function forwardingDate(base: DateConstructor, current: () => DateConstructor): DateConstructor {
  const Forwarding = function Date(...values: unknown[]): unknown {
    const heir: unknown = new.target;
    if (heir === undefined) return current()();
    // It uses the base constructor, so that code in `src/` can never reach a faked class.
    return Reflect.construct(base, values.length > 0 ? values : [current().now()], heir as DateConstructor);
  };
  const statics = { now: (): number => current().now(), parse: base.parse, UTC: base.UTC };
  deepFreeze([statics.now]);
  return Object.assign(Forwarding, statics, { prototype: base.prototype }) as unknown as DateConstructor;
}
