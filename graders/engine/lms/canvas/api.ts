// The calls of Canvas's API that concern one assignment.
import { z } from "zod";
import { InputError } from "../../model/errors.js";
import type { Address } from "./address.js";
import {
  Connection,
  MOST_MEGABYTES,
  RequestFailed,
  type ConnectionOptions,
  type Reply,
} from "./connection.js";
import {
  assignmentReply,
  fileReply,
  latePolicyReply,
  submissionReply,
  uploadReply,
  type Attachment,
  type CanvasAssignment,
  type CanvasSubmission,
} from "./replies.js";

const MOST_REDIRECTS = 5;
/** At 100 students a page, this is far above any class. */
const MOST_PAGES = 2000;
const INCLUDED = "include[]=user&include[]=group&include[]=submission_comments";
const NEXT_LINK = /<([^>]*)>[^<]*\brel="?next\b/i;

function jsonIn({ body }: Reply): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

function parsed<Data>(reply: Reply, shape: z.ZodType<Data>): Data {
  const result = shape.safeParse(jsonIn(reply));
  if (result.success) return result.data;
  const place = result.error.issues[0]?.path.join(".");
  throw new RequestFailed(`The answer is not one of Canvas's API${place ? `, at ${place}` : ""}`, 0);
}

function isRedirect({ status }: Reply): boolean {
  return status >= 300;
}

/** Without these answers nothing can be done, so the command ends with one message. */
async function needed<Data>(what: string, reading: Promise<Data>): Promise<Data> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof RequestFailed)) throw error;
    const { status } = error;
    const fix =
      status === 401 || status === 403
        ? "The token must be that of a teacher or an assistant of this course, with no limit on its scopes."
        : status === undefined || status === 429
          ? "Check the address and the network, and run the command again."
          : "Check that the address is that of the assignment in your browser.";
    throw new InputError(`Cannot read ${what}: ${error.message}. ${fix}`);
  }
}

export class CanvasApi {
  readonly connection: Connection;

  constructor(
    readonly address: Address,
    options: ConnectionOptions,
  ) {
    this.connection = new Connection(address.origin, options);
  }

  /** Refuses an assignment whose students Canvas does not name. */
  async assignment(): Promise<CanvasAssignment> {
    const assignment = await needed("the assignment", this.#read(this.#url(""), assignmentReply));
    if (!(assignment.anonymize_students ?? assignment.anonymous_grading)) return assignment;
    throw new InputError(
      "The assignment is graded anonymously, so Canvas does not say whose the work is. Turn off anonymous grading in its settings.",
    );
  }

  /** Whether Canvas takes a late penalty of its own. Where that may not be read, it is safest to assume so. */
  deductsForLateness(): Promise<boolean> {
    const url = new URL(`/api/v1/${this.address.course}/late_policy`, this.address.origin);
    const reading = this.#read(url, latePolicyReply).then(
      ({ late_policy }) => late_policy.late_submission_deduction_enabled === true,
      (error: unknown) => {
        if (!(error instanceof RequestFailed) || ![401, 403, 404].includes(error.status ?? 0)) throw error;
        return error.status !== 404;
      },
    );
    return needed("the course's late policy", reading);
  }

  /** A row for every student who has the assignment. */
  submissions(): Promise<CanvasSubmission[]> {
    return needed("the submissions", this.#allSubmissions());
  }

  /** The row as it is now. Undefined if the student no longer has the assignment. */
  async reread(row: CanvasSubmission): Promise<CanvasSubmission | undefined> {
    try {
      const fresh = await this.#read(this.#url(`/submissions/${row.user_id}?${INCLUDED}`), submissionReply);
      return { ...fresh, user: fresh.user ?? row.user, group: fresh.group ?? row.group };
    } catch (error) {
      if (!(error instanceof RequestFailed) || error.status !== 404) throw error;
      // Only the list says who has the assignment.
      return (await this.#allSubmissions()).find(({ user_id }) => user_id === row.user_id);
    }
  }

  /** Follows redirects to any file store, since the connection gives the token to Canvas alone. */
  async download({ url: address, size, display_name }: Attachment): Promise<Buffer> {
    if (!address) throw new RequestFailed("Canvas gives no address for a file", 0);
    if ((size ?? 0) > MOST_MEGABYTES * 2 ** 20)
      throw new RequestFailed(`A file has over ${MOST_MEGABYTES} MB`, 0);
    const { body, headers } = await this.#follow(this.connection.resolve(address), (url) => url);
    const isLoginPage =
      headers.get("content-type")?.startsWith("text/html") && !/\.html?$/i.test(display_name ?? "");
    if (body.length >= (size ?? 0) && !(isLoginPage && body.length !== size)) return body;
    throw new RequestFailed("What Canvas sent is not the whole file that was handed in", 0);
  }

  /** Gives the id of a file that can be attached to a comment for this student only. */
  async uploadCommentFile(user: string, name: string, type: string, content: Uint8Array): Promise<string> {
    const { connection } = this;
    const body = new URLSearchParams({ name, size: String(content.length), content_type: type });
    const ticket = parsed(
      await connection.send(this.#url(`/submissions/${user}/comments/files`), { method: "POST", body }),
      uploadReply,
    );
    const form = new FormData();
    for (const [key, value] of Object.entries(ticket.upload_params ?? {}))
      form.append(key, typeof value === "string" ? value : JSON.stringify(value));
    // A file store ignores whatever comes after the file.
    form.append("file", new Blob([new Uint8Array(content)], { type }), name);
    const store = connection.resolve(ticket.upload_url);
    const reply = await connection.send(store, {
      method: "POST",
      body: form,
      withoutToken: true,
      once: true,
    });
    const location = reply.headers.get("location");
    const stored = isRedirect(reply) ? undefined : fileReply.safeParse(jsonIn(reply)).data;
    if (stored || location === null) return (stored ?? parsed(reply, fileReply)).id;
    return (await this.#read(this.#ownUrl(connection.resolve(location, store)), fileReply)).id;
  }

  /** It is sent only once, because a comment that is sent twice appears twice. */
  async update(user: string, fields: Record<string, string>): Promise<void> {
    const body = new URLSearchParams(fields);
    const reply = await this.connection.send(this.#url(`/submissions/${user}`), {
      method: "PUT",
      body,
      once: true,
    });
    if (isRedirect(reply)) throw new RequestFailed("Canvas redirected the request", reply.status);
  }

  async deleteComment(user: string, comment: string): Promise<void> {
    await this.connection.send(this.#url(`/submissions/${user}/comments/${comment}`), { method: "DELETE" });
  }

  #url(below: string): URL {
    return new URL(`/api/v1/${this.address.assignment}${below}`, this.address.origin);
  }

  #ownUrl(url: URL): URL {
    if (url.origin === this.address.origin) return url;
    throw new RequestFailed(
      `Canvas points to ${url.origin}, and the token goes only to ${this.address.origin}`,
      0,
    );
  }

  async #follow(first: URL, allowed: (url: URL) => URL): Promise<Reply> {
    for (let url = first, redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const reply = await this.connection.send(url);
      if (!isRedirect(reply)) return reply;
      url = allowed(this.connection.resolve(reply.headers.get("location") ?? "", url));
    }
    throw new RequestFailed("Canvas redirects too often", 0);
  }

  async #read<Data>(url: URL, shape: z.ZodType<Data>): Promise<Data> {
    return parsed(await this.#follow(url, (next) => this.#ownUrl(next)), shape);
  }

  async #allSubmissions(): Promise<CanvasSubmission[]> {
    // A student who joins while the pages are read makes a row appear on two of them.
    const rows = new Map<string, CanvasSubmission>();
    const visited = new Set<string>();
    let url = this.#url(`/submissions?${INCLUDED}&per_page=100`);
    while (!visited.has(url.href) && visited.size < MOST_PAGES) {
      visited.add(url.href);
      const reply = await this.#follow(url, (next) => this.#ownUrl(next));
      for (const row of parsed(reply, z.array(submissionReply))) rows.set(row.user_id, row);
      const next = NEXT_LINK.exec(reply.headers.get("link") ?? "")?.[1];
      if (next === undefined) return [...rows.values()];
      url = this.#ownUrl(this.connection.resolve(next, url));
    }
    throw new RequestFailed("Canvas's list has no last page", 0);
  }
}
