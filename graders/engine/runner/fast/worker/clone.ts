import {
  MessageChannel,
  moveMessagePortToContext,
  receiveMessageOnPort,
  type MessagePort,
} from "node:worker_threads";
import type { Realm } from "./harden.js";

/** Node's `structuredClone` makes objects of the worker's realm, which would fail `instanceof Map` in a test. */
export class Cloner {
  readonly #sending: MessagePort;
  readonly #receiving: MessagePort;

  /** Node can move a port only into a realm that is not yet hardened. */
  constructor(private readonly realm: Realm) {
    const { port1, port2 } = new MessageChannel();
    this.#sending = port1;
    this.#receiving = moveMessagePortToContext(port2, realm);
  }

  clone(value: unknown): unknown {
    try {
      this.#sending.postMessage(value);
    } catch (error) {
      if ((error as Partial<Error> | undefined)?.name !== "DataCloneError") throw error;
      // Node's own message quotes the source of the function that it could not clone.
      const refusal = new this.realm.Error(
        "The value holds something, such as a function, that could not be cloned.",
      );
      throw Object.assign(refusal, { name: "DataCloneError" });
    }
    return receiveMessageOnPort(this.#receiving)?.message;
  }

  close(): void {
    this.#sending.close();
  }
}
