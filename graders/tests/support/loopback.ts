import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll } from "vitest";

/** A web server for code under test to aim at, so that no test reaches for an address that is not its own. */
export async function loopbackServer() {
  const server = createServer((_request, response) => response.end("hello"));
  let connections = 0;
  server.on("connection", () => connections++);
  afterAll(() => {
    server.close();
    server.closeAllConnections();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}/`, connections: () => connections };
}
