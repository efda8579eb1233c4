import type { DecisionRequest } from "../../model/decision.js";
import { messageOf } from "../../model/errors.js";
import { count } from "../../model/wording.js";
import type { Saved, Snapshot } from "../protocol.js";
import { api, Unreachable } from "./api.js";
import { storeSettings, usualShare, type State } from "./state.js";

/** Holds the app's state. It shows only what the server has confirmed, and never a decision that is still on its way. */
export class Store {
  #waiting: (() => unknown)[] = [];
  #isBusy: boolean = false;
  /** Counts the actions, so that a poll can tell that its answer is out of date. */
  #turn: number = 0;

  constructor(
    public state: State,
    private readonly draw: (store: Store) => void,
  ) {}

  get isBusy(): boolean {
    return this.#isBusy;
  }

  set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    storeSettings(this.state);
    this.draw(this);
  }

  tell(text: string): void {
    this.set({ status: { kind: "news", text } });
  }

  /**
   * Runs actions one at a time, in the order of the keys, so that a marker may type ahead. A failure drops those that
   * wait, since "next" must not carry the marker away from a decision that was not saved.
   */
  act(action: () => unknown): void {
    this.#waiting.push(action);
    if (!this.#isBusy) void this.#runWaiting();
  }

  /** The same as an event's handler. */
  on(action: (store: Store) => unknown): () => void {
    return () => this.act(() => action(this));
  }

  /** `seen` is the revision that the marker decided on. */
  decide(
    requests: DecisionRequest[],
    seen: number | undefined = this.state.student?.revision,
  ): Promise<Saved> {
    return this.save(api.decide(requests, this.state.student?.row.student, seen));
  }

  async save(request: Promise<Saved>): Promise<Saved> {
    this.set({ status: { kind: "saving", text: "Saving…" } });
    const saved = await request;
    const reach =
      saved.students.length > 1 ? `Saved for ${count(saved.students.length, "student")}.` : "Saved.";
    this.#show(saved, { status: { kind: "saved", text: [reach, ...saved.remarks].join(" ") } });
    return saved;
  }

  /** Notices other markers' decisions, and a server that is gone or back. */
  async poll(): Promise<void> {
    if (this.#isBusy) return;
    const turn = this.#turn;
    try {
      const changes = await api.changes(this.state.class.version, this.state.student?.row.student);
      if (turn !== this.#turn) return;
      if (changes) this.#show(changes);
      else if (this.state.outage) this.set({ outage: undefined });
    } catch (error) {
      if (turn !== this.#turn) return;
      if (error instanceof Unreachable) this.set({ outage: error.outage });
      else this.tell(messageOf(error));
    }
  }

  #show(snapshot: Snapshot, more: Partial<State> = {}): void {
    const share = usualShare(snapshot.class);
    const filter =
      share === usualShare(this.state.class) ? this.state.filter : { ...this.state.filter, share };
    this.set({ filter, class: snapshot.class, student: snapshot.student, outage: undefined, ...more });
  }

  async #runWaiting(): Promise<void> {
    this.#isBusy = true;
    try {
      for (let action = this.#waiting.shift(); action; action = this.#waiting.shift()) {
        this.#turn += 1;
        const outcome = action();
        // An action that is done at once must not leave the store busy until later.
        if (outcome instanceof Promise) await outcome;
      }
    } catch (error) {
      this.#waiting = [];
      const text = `${this.state.status?.kind === "saving" ? "Not saved. " : ""}${messageOf(error)}`;
      this.set({
        status: { kind: "failed", text },
        outage: error instanceof Unreachable ? error.outage : undefined,
      });
    } finally {
      this.#isBusy = false;
    }
  }
}
