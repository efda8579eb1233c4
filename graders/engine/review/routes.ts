import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { Hono, type Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import type { MarkingSession } from "../grading/marking/session.js";
import type { DecisionRequest } from "../model/decision.js";
import { InputError, messageOf } from "../model/errors.js";
import { studentView } from "../model/student-view.js";
import { feedbackPage } from "../reports/html/class-pages.js";
import { appPage } from "./app-page.js";
import { guard } from "./guard.js";
import { MOST_UPLOAD_MEGABYTES, type Saved, type Snapshot } from "./protocol.js";
import { classState, stepsOf, studentState } from "./states.js";

export interface Site {
  session: MarkingSession;
  folder: string;
  marker: string;
  /** The course's folder, for grading a replacement. */
  course?: string;
  token: string;
  port: number;
  /** The app's bundle. */
  script: string;
}

const MOST_STEPS = 200;
const MOST_DECISION_MEGABYTES = 1;

/** The session checks the requests themselves. */
const decisionsBody = z.object({
  requests: z.array(z.custom<DecisionRequest>()),
  seen: z.number().optional(),
});
const replacementBody = z.object({ zip: z.instanceof(File), reason: z.string() });

async function bodyOf<Body>(shape: z.ZodType<Body>, reading: Promise<unknown>): Promise<Body> {
  const body = shape.safeParse(await reading.catch(() => undefined));
  if (body.success) return body.data;
  throw new InputError("The request is not one that the marking app sends. Reload the page.");
}

function limit(megabytes: number): ReturnType<typeof bodyLimit> {
  const onError = (context: Context): Response =>
    context.text(`That is over the limit of ${megabytes} MB.`, 413);
  return bodyLimit({ maxSize: megabytes * 2 ** 20, onError });
}

/** No route takes a path. Everything comes from the session, so nothing outside the out folder can be asked for. */
export function routes({ session, folder, marker, course, token, port, script }: Site): Hono {
  const studentOf = ({ req }: Context): string => req.query("student") ?? "";
  const snapshot = async (student: string): Promise<Snapshot> => {
    const state = await classState(session, folder, marker);
    const isKnown = state.rows.some((row) => row.student === student);
    return { class: state, student: isKnown ? await studentState(session, student) : undefined };
  };
  const saved = async (
    context: Context,
    { students, remarks }: Omit<Saved, keyof Snapshot>,
  ): Promise<Response> =>
    context.json({ students, remarks, ...(await snapshot(studentOf(context))) } satisfies Saved);

  const app = new Hono();
  app.use(guard(token, port));
  app.onError((error, context) =>
    error instanceof InputError
      ? context.text(error.message, 400)
      : context.text(`Shipshape failed: ${messageOf(error)}`, 500),
  );
  app.get("/", (context) => context.html(appPage(session.assignment.title, `/app.js?token=${token}`)));
  app.get("/app.js", (context) =>
    context.body(script, 200, { "Content-Type": "text/javascript; charset=utf-8" }),
  );
  app.get("/feedback", async (context) => {
    const { result, files } = await session.student(studentOf(context));
    return context.html(feedbackPage(studentView(result), files));
  });
  app.get("/api/class", async (context) =>
    context.req.query("version") === (await session.version())
      ? context.json(null)
      : context.json(await snapshot(studentOf(context))),
  );
  app.get("/api/student", async (context) => context.json(await studentState(session, studentOf(context))));
  app.get("/api/steps", async (context) => context.json((await stepsOf(session)).slice(0, MOST_STEPS)));
  app.post("/api/decisions", limit(MOST_DECISION_MEGABYTES), async (context) => {
    const { requests, seen } = await bodyOf(decisionsBody, context.req.json());
    return saved(context, await session.record(requests, marker, { seen }));
  });
  app.post("/api/replacement", limit(MOST_UPLOAD_MEGABYTES), async (context) => {
    const { zip, reason } = await bodyOf(replacementBody, context.req.parseBody());
    const scratch = await mkdtemp(path.join(tmpdir(), "shipshape-upload-"));
    try {
      const file = path.join(scratch, "replacement.zip");
      await writeFile(file, Buffer.from(await zip.arrayBuffer()));
      return await saved(
        context,
        await session.replace({ student: studentOf(context), path: file, course, reason }, marker),
      );
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  });
  return app;
}
