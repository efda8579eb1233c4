import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { SandboxLayer } from "../../model/result.js";
import { ChildService } from "../../system/child-service.js";
import { ChildDied } from "../../system/child.js";
import { hostKind } from "./host-kind.js";
import type { Attempt, AttemptRequest, HostApi, HostSettings } from "./protocol.js";
import type { Tree } from "../runner.js";

const STARTING_SECONDS = 120;
/** A host that has not answered this long after an attempt's deadline is itself stuck. */
const ANSWERING_SECONDS = 60;
/** Vite keeps a little memory for every file name that it has seen, so a host is replaced after a while. */
const SUBMISSIONS_PER_HOST = 200;

/** Talks to one host process. It starts the host when needed, and again when it has died. */
export class HostClient {
  readonly #service: ChildService<HostApi>;
  #workspace: string = "";
  #layers: Promise<SandboxLayer[]> | undefined;
  /** The trees that the host's two Vitests hold. */
  readonly #sent: Map<boolean, Record<string, Tree>> = new Map();
  #submissions: number = 0;

  constructor(readonly settings: HostSettings) {
    this.#service = new ChildService(hostKind(), () => {
      this.#layers = undefined;
      this.#sent.clear();
      this.#submissions = 0;
      try {
        rmSync(this.#workspace, { recursive: true, force: true, maxRetries: 3 });
      } catch {
        // The folder could never be made, which `start` has reported.
      }
    });
  }

  start(): Promise<SandboxLayer[]> {
    return this.#again(() => this.#started());
  }

  attempt(request: AttemptRequest & { trees: Record<string, Tree> }): Promise<Attempt> {
    return this.#again(async () => {
      await this.#started();
      const trees = this.#sent.get(request.coverage) === request.trees ? undefined : request.trees;
      this.#sent.set(request.coverage, request.trees);
      return this.#service.call("attempt", { ...request, trees }, request.secondsLeft + ANSWERING_SECONDS);
    });
  }

  /** No worker ever serves two submissions, unless both are trusted. */
  async finishSubmission(more: boolean, trusted: boolean): Promise<void> {
    if (!this.#layers) return;
    if (++this.#submissions >= SUBMISSIONS_PER_HOST) return this.#service.close();
    await this.#service
      .call("finish", { more, trusted }, ANSWERING_SECONDS)
      .catch(() => this.#service.close());
  }

  close(): Promise<void> {
    return this.#service.release();
  }

  #started(): Promise<SandboxLayer[]> {
    if (this.#layers) return this.#layers;
    const workspace = (this.#workspace = path.join(tmpdir(), `shipshape-${randomUUID()}`));
    return (this.#layers = this.#service.call(
      "start",
      { settings: this.settings, workspace },
      STARTING_SECONDS,
    ));
  }

  async #again<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof ChildDied) || error.wasClosed) throw error;
      return ask();
    }
  }
}
