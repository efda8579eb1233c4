// Sends one request at a time to Canvas and its file stores, and decides which of them get the token.
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, InputError, messageOf } from "../../model/errors.js";
import { shorten } from "../../model/wording.js";
import { isLoopback, isPrivate } from "./address.js";

/** As much as the zips within one submission may hold. */
export const MOST_MEGABYTES = 256;
/** The pauses then add up to two minutes, and a full bucket drains in one. */
const THROTTLED_TRIES = 9;
const UNANSWERED_TRIES = 4;
const FIRST_PAUSE_SECONDS = 0.5;
const LONGEST_PAUSE_SECONDS = 60;
/** A request in flight takes 50 of the allowance. */
const LOW_ALLOWANCE = 100;

export interface ConnectionOptions {
  token: string;
  /** How long a server may stay silent. */
  seconds: number;
  tell: (news: string) => void;
  /** Tests pass one that does not wait. */
  pause?: (seconds: number) => Promise<void>;
}

export interface Request {
  method?: "GET" | "POST" | "PUT" | "DELETE";
  body?: URLSearchParams | FormData;
  /** For a file store, which may share Canvas's origin. */
  withoutToken?: boolean;
  /** It must not be sent again if the answer is lost, because it may have been carried out. */
  once?: boolean;
}

export interface Reply {
  status: number;
  headers: Headers;
  body: Buffer;
}

/** One request failed, and others may still succeed. With no status, it is not known whether it was carried out. */
export class RequestFailed extends Error {
  constructor(
    message: string,
    readonly status?: number,
    readonly isTimeOut: boolean = false,
  ) {
    super(message);
  }
}

function isThrottled({ status, body }: Reply): boolean {
  return status === 429 || (status === 403 && body.includes("Rate Limit Exceeded"));
}

/** Canvas's own words, which may be in any language. */
function messageIn({ body }: Reply): string {
  const found = /"(?:message|error)" *: *"((?:[^"\\]|\\.)*)"/.exec(body.toString("utf8", 0, 10_000))?.[1];
  return found ?? "";
}

export class Connection {
  readonly #options: ConnectionOptions;
  #isAllowanceLow: boolean = false;

  constructor(
    readonly origin: string,
    options: ConnectionOptions,
  ) {
    this.#options = options;
  }

  /** Waits longer after each try, counted from 1. */
  backOff(tries: number): Promise<void> {
    const seconds = Math.min(FIRST_PAUSE_SECONDS * 2 ** (tries - 1), LONGEST_PAUSE_SECONDS);
    return this.#options.pause?.(seconds) ?? sleep(seconds * 1000);
  }

  /** Reads an address that a server gave. Plain http is only for a Canvas that is itself on this machine. */
  resolve(address: string, base: URL | string = this.origin): URL {
    const url = URL.canParse(address, String(base)) ? new URL(address, base) : undefined;
    const isAllowed = url && isPrivate(url) && (!isLoopback(url) || isLoopback(new URL(this.origin)));
    if (url && isAllowed && !url.username && !url.password) return url;
    throw new RequestFailed("Canvas gave an address that is not safe to use", 0);
  }

  /** Gives a success or a redirect, and never follows the redirect. */
  async send(url: URL, request: Request = {}): Promise<Reply> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.#sendUnthrottled(url, request);
      } catch (error) {
        if (!(error instanceof RequestFailed) || error.status !== undefined || request.once) throw error;
        if (tries >= (error.isTimeOut ? 2 : UNANSWERED_TRIES)) throw error;
        await this.backOff(tries);
      }
    }
  }

  /** A throttled request never ran, so even one that must be sent only once can be repeated. */
  async #sendUnthrottled(url: URL, request: Request): Promise<Reply> {
    const hasToken = url.origin === this.origin && !request.withoutToken;
    if (hasToken && this.#isAllowanceLow) await this.backOff(1);
    for (let tries = 1; ; tries++) {
      const reply = await this.#exchange(url, request, hasToken);
      if (hasToken)
        this.#isAllowanceLow = Number(reply.headers.get("x-rate-limit-remaining") ?? NaN) < LOW_ALLOWANCE;
      if (!isThrottled(reply)) return this.#checked(reply, url, hasToken);
      if (tries === THROTTLED_TRIES) throw new RequestFailed("Canvas keeps asking for fewer requests", 429);
      if (tries === 1) this.#options.tell("Canvas asks for fewer requests. Waiting.");
      await this.backOff(tries);
    }
  }

  #checked(reply: Reply, url: URL, hasToken: boolean): Reply {
    const { status, headers } = reply;
    if (status < 400) return reply;
    if (status === 401 && hasToken && headers.has("www-authenticate")) {
      throw new InputError(
        `${url.host} does not accept the token in CANVAS_TOKEN. It may have expired, or be from another Canvas. Make a new one in Account > Settings.`,
      );
    }
    const words = shorten(messageIn(reply).replaceAll(this.#options.token, "…"), 200).replace(/\.$/, "");
    // A gateway may give an error while Canvas behind it carries the request out.
    throw new RequestFailed(
      `${url.host} answered ${status}${words && ` (${words})`}`,
      status < 500 ? status : undefined,
    );
  }

  async #exchange(url: URL, { method, body }: Request, hasToken: boolean): Promise<Reply> {
    const { token, seconds } = this.#options;
    const stop = new AbortController();
    const silence = setTimeout(() => stop.abort(), seconds * 1000);
    // Ids can be too large for a JavaScript number, so Canvas is asked to send them as text.
    const headers = hasToken
      ? { authorization: `Bearer ${token}`, accept: "application/json+canvas-string-ids, */*" }
      : undefined;
    try {
      const response = await fetch(url, { method, body, headers, redirect: "manual", signal: stop.signal });
      const chunks: Uint8Array[] = [];
      let size = 0;
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        silence.refresh();
        size += chunk.length;
        if (size > MOST_MEGABYTES * 2 ** 20)
          throw new RequestFailed(`${url.host} sent over ${MOST_MEGABYTES} MB`, 0);
        chunks.push(chunk);
      }
      return { status: response.status, headers: response.headers, body: Buffer.concat(chunks) };
    } catch (error) {
      if (error instanceof RequestFailed) throw error;
      if (stop.signal.aborted)
        throw new RequestFailed(`${url.host} did not answer for ${seconds} s`, undefined, true);
      const { cause = error } = error as Error;
      const why = errorCode(cause) ?? messageOf(cause).replaceAll(token, "…");
      throw new RequestFailed(`The connection to ${url.host} failed (${why})`);
    } finally {
      clearTimeout(silence);
    }
  }
}
