// One assignment of a Canvas on loopback, with its file store on a second port. It follows Canvas's source and API docs.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export const TOKEN = "1234~mock-token";
const API = "/api/v1/courses/101/assignments/3001";
const TEACHER = 9;
const DAY = 86_400_000;

interface StoredFile {
  id: number;
  name: string;
  content: string;
  /** The student to whose comments it can be attached. */
  commentFor?: number;
}

export interface MockStudent {
  id: number;
  name: string;
  login?: string;
  sisId?: string;
  group?: { id: number; name: string };
  due?: string | null;
  excused?: boolean;
  attempt?: number;
  submitted?: string;
  files?: StoredFile[];
  body?: string;
  entered?: number;
  lateStatus?: string;
  isPosted?: boolean;
  comments: { id: number; author: number; text: string; attempt?: number; files: StoredFile[] }[];
}

/** "lose-answer" carries the request out and then drops the connection. A function runs first, and may give a fault. */
export type Fault = "throttle" | "throttle-403" | "drop" | "lose-answer" | "silence" | "cut-short" | number;
type Answer = { status: number; json?: unknown; text?: string; headers?: Record<string, string> };

function errors(status: number, message: string, headers = {}): Answer {
  return { status, json: { errors: [{ message }] }, headers };
}

export class CanvasMock {
  assignment: Record<string, unknown> = {
    ...{ id: 3001, name: "Doubling", points_possible: 10, grading_type: "points", published: true },
    ...{ post_manually: false, group_category_id: null, grade_group_students_individually: false },
    ...{ anonymous_grading: false, moderated_grading: false },
  };
  /** Percent for each day. */
  lateDeduction: number | undefined;
  due = "2026-10-06T03:59:59Z";
  pageSize = 2;
  uploadStatus: 201 | 302 = 201;
  /** Where the link to the next page points, if not to Canvas. */
  nextOrigin: string | undefined;
  readonly students: MockStudent[] = [];
  /** Such as "PUT /submissions/1001" and "GET store /files/7". */
  readonly requests: string[] = [];
  tokensAtStore = 0;
  origin = "";
  store = "";
  #faults: { pattern: RegExp; times: number; fault: Fault | (() => Fault | void) }[] = [];
  #files = new Map<number, StoredFile>();
  #servers: Server[] = [];
  #lastId = 50_000;

  static async start(): Promise<CanvasMock> {
    const mock = new CanvasMock();
    [mock.origin, mock.store] = [await mock.#listen(false), await mock.#listen(true)];
    return mock;
  }

  get address(): string {
    return `${this.origin}/courses/101/assignments/3001`;
  }

  close(): void {
    for (const server of this.#servers) server.close().closeAllConnections();
  }

  enrol(id: number, name: string, details: Partial<MockStudent> = {}): this {
    this.students.push({ id, name, login: `login${id}`, comments: [], ...details });
    return this;
  }

  student(id: number): MockStudent {
    return this.students.find((student) => student.id === id)!;
  }

  /** Every member of the group gets the same attachments. */
  handIn(id: number, files: Record<string, string>, submitted = "2026-10-05T20:00:00Z"): this {
    const stored = Object.entries(files).map(([name, content]) => this.#keep({ name, content }));
    for (const member of this.#groupOf(this.student(id)))
      Object.assign(member, {
        files: stored,
        submitted,
        attempt: (member.attempt ?? 0) + 1,
        lateStatus: undefined,
      });
    return this;
  }

  /** What the student is left with after Canvas's own late penalty. */
  scoreOf(student: MockStudent): number | undefined {
    const days = Math.ceil(this.#millisecondsLate(student) / DAY);
    const taken = ((this.lateDeduction ?? 0) * days * Number(this.assignment.points_possible)) / 100;
    return student.entered === undefined ? undefined : Math.max(0, student.entered - taken);
  }

  fail(pattern: RegExp, fault: Fault | (() => Fault | void), times = 1): this {
    this.#faults.push({ pattern, fault, times });
    return this;
  }

  #keep(file: Omit<StoredFile, "id">): StoredFile {
    const stored = { ...file, id: ++this.#lastId };
    this.#files.set(stored.id, stored);
    return stored;
  }

  #groupOf(student: MockStudent): MockStudent[] {
    return this.students.filter(
      (other) => other === student || (student.group && other.group?.id === student.group.id),
    );
  }

  #millisecondsLate({ submitted, due = this.due, lateStatus, excused }: MockStudent): number {
    if (!submitted || !due || lateStatus === "none" || excused) return 0;
    return Math.max(0, Date.parse(submitted) - Date.parse(due));
  }

  #fileJson({ id, name, content }: StoredFile) {
    const url = `${this.origin}/files/${id}/download?verifier=v${this.requests.length}`;
    return { id, display_name: name, size: Buffer.byteLength(content), url };
  }

  #rowOf(student: MockStudent, included: string[]) {
    const { id, name, entered = null, submitted = null, files = [], due = this.due } = student;
    const score = this.scoreOf(student) ?? null;
    const comments = student.comments.map((each) => ({
      ...{ id: each.id, author_id: each.author, comment: each.text, attempt: each.attempt ?? null },
      ...(each.files.length > 0 && { attachments: each.files.map((file) => this.#fileJson(file)) }),
    }));
    return {
      ...{
        id: id + 8000,
        user_id: id,
        attempt: student.attempt ?? null,
        submitted_at: submitted,
        cached_due_date: due,
      },
      workflow_state: entered !== null ? "graded" : submitted ? "submitted" : "unsubmitted",
      ...{ late: this.#millisecondsLate(student) > 0, late_policy_status: student.lateStatus ?? null },
      ...{ excused: student.excused ?? null, score, entered_score: entered, body: student.body ?? null },
      points_deducted: entered === score ? null : entered! - score!,
      posted_at: student.isPosted ? "2026-10-10T10:00:00Z" : null,
      ...(files.length > 0 && { attachments: files.map((file) => this.#fileJson(file)) }),
      ...(included.includes("user") && {
        user: { id, name, login_id: student.login, sis_user_id: student.sisId ?? null },
      }),
      ...(included.includes("group") && { group: student.group ?? { id: null, name: null } }),
      ...(included.includes("submission_comments") && { submission_comments: comments }),
    };
  }

  #page(url: URL): Answer {
    const size = Math.min(Number(url.searchParams.get("per_page") ?? 10), this.pageSize);
    const start = Number(url.searchParams.get("page")?.replace("bookmark:", "") ?? 0);
    const next = new URL(url.pathname + url.search, this.nextOrigin ?? this.origin);
    next.searchParams.set("page", `bookmark:${start + size}`);
    const links = [
      `<${url}>; rel="current"`,
      ...(start + size < this.students.length ? [`<${next}>; rel="next"`] : []),
    ];
    const rows = this.students.toSorted((a, b) => a.id - b.id).slice(start, start + size);
    const json = rows.map((student) => this.#rowOf(student, url.searchParams.getAll("include[]")));
    return { status: 200, json, headers: { link: links.join(",") } };
  }

  #update(student: MockStudent, form: URLSearchParams): Answer {
    const grade = form.get("submission[posted_grade]");
    const others = this.assignment.grade_group_students_individually ? [] : this.#groupOf(student);
    for (const each of grade === null ? [] : [student, ...others.filter(({ excused }) => !excused)]) {
      Object.assign(each, { entered: grade === "" ? undefined : Number(grade), excused: undefined });
      each.isPosted ||= !this.assignment.post_manually;
    }
    student.lateStatus = form.get("submission[late_policy_status]") ?? student.lateStatus;
    // A bad file id is refused after the grade was saved.
    const files = form.getAll("comment[file_ids][]").map((id) => this.#files.get(Number(id))!);
    if (files.some((file) => file?.commentFor !== student.id))
      return errors(401, "user not authorized to perform that action");
    const text = form.get("comment[text_comment]");
    const attempt = Number(form.get("comment[attempt]")) || undefined;
    for (const each of text === null
      ? []
      : form.get("comment[group_comment]")
        ? this.#groupOf(student)
        : [student])
      each.comments.push({ id: ++this.#lastId, author: TEACHER, text: text!, attempt, files });
    return { status: 200, json: this.#rowOf(student, ["submission_comments"]) };
  }

  #answerAsCanvas({ method, headers }: IncomingMessage, url: URL, body: Buffer): Answer {
    if (headers.authorization !== `Bearer ${TOKEN}`)
      return errors(401, "Invalid access token.", { "www-authenticate": 'Bearer realm="canvas-lms"' });
    const route = `${method} ${url.pathname.replace(API, "A").replace(/\d+/g, "n")}`;
    const [first = 0, second] =
      url.pathname
        .replace(/^\/api\/v1/, "")
        .replace(API.slice(7), "")
        .match(/\d+/g)
        ?.map(Number) ?? [];
    const [student, file, form] = [
      this.student(first),
      this.#files.get(first),
      new URLSearchParams(body.toString()),
    ];
    if (route === "GET A") return { status: 200, json: this.assignment };
    if (route === "GET A/submissions") return this.#page(url);
    if (route === "GET /api/vn/courses/n/late_policy" && this.lateDeduction !== undefined) {
      const policy = {
        late_submission_deduction_enabled: true,
        late_submission_deduction: this.lateDeduction,
      };
      return { status: 200, json: { late_policy: { ...policy, late_submission_interval: "day" } } };
    }
    if (file && route === "GET /files/n/download")
      return { status: 302, headers: { location: `${this.store}/files/${file.id}` } };
    if (file && route === "GET /api/vn/files/n") return { status: 200, json: this.#fileJson(file) };
    if (student && route === "GET A/submissions/n")
      return { status: 200, json: this.#rowOf(student, url.searchParams.getAll("include[]")) };
    if (student && route === "PUT A/submissions/n") return this.#update(student, form);
    if (student && route === "POST A/submissions/n/comments/files") {
      const upload_params = { filename: form.get("name"), size: form.get("size"), key: `user-${student.id}` };
      return { status: 200, json: { upload_url: `${this.store}/upload`, upload_params } };
    }
    if (student && route === "DELETE A/submissions/n/comments/n") {
      student.comments = student.comments.filter(({ id }) => id !== second);
      return { status: 200, json: { id: second } };
    }
    return errors(404, "The specified resource does not exist.");
  }

  async #answerAsStore({ method, headers }: IncomingMessage, url: URL, body: Buffer): Promise<Answer> {
    if (headers.authorization !== undefined)
      return { status: 400, text: `Unexpected token ${++this.tokensAtStore}` };
    const stored = this.#files.get(Number(url.pathname.split("/")[2]));
    if (method === "GET") return stored ? { status: 200, text: stored.content } : { status: 404 };
    const form = await new Response(body, {
      headers: { "content-type": headers["content-type"]! },
    }).formData();
    const file = form.get("file") as File;
    if ([...form.keys()].join() !== "filename,size,key,file" || String(file.size) !== form.get("size"))
      return { status: 400 };
    const commentFor = Number(String(form.get("key")).slice("user-".length));
    const { id } = this.#keep({ name: String(form.get("filename")), content: await file.text(), commentFor });
    return { status: this.uploadStatus, headers: { location: `${this.origin}/api/v1/files/${id}` } };
  }

  async #serve(request: IncomingMessage, response: ServerResponse, isStore: boolean): Promise<void> {
    const url = new URL(request.url!, isStore ? this.store : this.origin);
    const body = Buffer.concat(await request.toArray());
    const name = `${request.method} ${isStore ? "store " : ""}${url.pathname.replace(API, "") || "/"}`;
    this.requests.push(name);
    const planned = this.#faults.find((each) => each.times > 0 && each.pattern.test(name));
    if (planned) planned.times--;
    const fault = typeof planned?.fault === "function" ? planned.fault() : planned?.fault;
    if (fault === "silence") return;
    if (fault === "drop") return void request.socket.destroy();
    const send = (
      { status, json, text = JSON.stringify(json) ?? "", headers }: Answer,
      remaining = "600.0",
    ) => {
      const type = json === undefined ? "text/plain" : "application/json";
      const length = Buffer.byteLength(text);
      response.writeHead(status, {
        "content-type": type,
        "content-length": length,
        "x-rate-limit-remaining": remaining,
        ...headers,
      });
      if (fault === "cut-short") response.write(text.slice(0, -1), () => request.socket.destroy());
      else response.end(text);
    };
    if (fault === "throttle" || fault === "throttle-403")
      return send(
        { status: fault === "throttle" ? 429 : 403, text: "403 Forbidden (Rate Limit Exceeded)" },
        "0.0",
      );
    if (typeof fault === "number")
      return send({ status: fault, json: { error: `Refused for ${request.headers.authorization}` } });
    const answer = isStore
      ? await this.#answerAsStore(request, url, body)
      : this.#answerAsCanvas(request, url, body);
    if (fault === "lose-answer") request.socket.destroy();
    else send(answer);
  }

  async #listen(isStore: boolean): Promise<string> {
    const server = createServer(
      (request, response) => void this.#serve(request, response, isStore).catch(() => response.destroy()),
    );
    this.#servers.push(server);
    await once(server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }
}
