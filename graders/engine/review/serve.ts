import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { MarkingSession } from "../grading/marking/session.js";
import { errorCode, InputError, messageOf } from "../model/errors.js";
import { compiledFile } from "../system/package-root.js";
import { HOST } from "./guard.js";
import { routes } from "./routes.js";

export interface ReviewOptions {
  folder: string;
  marker: string;
  port?: number;
  course?: string;
  tell: (news: string) => void;
}

/** A browser keeps settings and drafts for each port, so the same one is used whenever it is free. */
const USUAL_PORT = 7447;

async function listen(server: Server, port: number | undefined): Promise<number> {
  try {
    await once(server.listen(port ?? USUAL_PORT, HOST), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const cause = errorCode(error) === "EADDRINUSE" ? "another program uses it" : messageOf(error);
    throw new InputError(
      `Cannot listen on port ${port}: ${cause}. Choose another, or give --port 0 for any free one.`,
    );
  }
}

/** Serves the marking app. `close` ends it, once the grades and the pages are written. */
export async function serveReview(
  options: ReviewOptions,
): Promise<{ address: string; close: () => Promise<void> }> {
  const session = await MarkingSession.open(options.folder, { tell: options.tell });
  const script = await readFile(compiledFile("review/app.js"), "utf8");
  const token = randomBytes(24).toString("hex");
  const server = createServer();
  const port = await listen(server, options.port);
  const answer = getRequestListener(routes({ ...options, session, token, port, script }).fetch, {
    overrideGlobalObjects: false,
  });
  server.on("request", (request, response) => void answer(request, response));
  return {
    address: `http://${HOST}:${port}/?token=${token}`,
    close: () => {
      server.close();
      server.closeAllConnections();
      return session.close();
    },
  };
}
