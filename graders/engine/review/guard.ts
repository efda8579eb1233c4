import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";

export const HOST = "127.0.0.1";

const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  // The page's address holds the token, and a comment may link to another site.
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

function digestOf(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

/**
 * Lets through only requests that have the token, and that come from our own page or from no page. Checking `Host`
 * stops a site whose name has been pointed at this machine.
 */
export function guard(token: string, port: number): MiddlewareHandler {
  // A browser leaves out the port 80, as `URL` does.
  const { host, origin } = new URL(`http://${HOST}:${port}`);
  return async (context, next) => {
    const { req } = context;
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    if (req.header("Host") !== host || (req.header("Origin") ?? origin) !== origin)
      return context.text(`Shipshape answers only its own pages, at ${origin}.\n`, 403);
    const given = req.header("Authorization")?.replace(/^Bearer /, "") ?? req.query("token") ?? "";
    if (!timingSafeEqual(digestOf(given), digestOf(token)))
      return context.text(
        'Open the whole address that "shipshape review" printed. It is new at each start.\n',
        401,
      );
    return next();
  };
}
