import { Hono } from "hono";
import { expect, it } from "vitest";
import { guard } from "./guard.js";

const OURS = { Host: "127.0.0.1:7000", Authorization: "Bearer secret" };

async function ask(headers, route = "/data", port = 7000) {
  const app = new Hono().use(guard("secret", port)).get("/data", (context) => context.text("grades"));
  const response = await app.request(route, { headers: JSON.parse(JSON.stringify(headers)) });
  return [response.status, (await response.text()) === "grades"];
}

it.each([
  ["our page", { ...OURS, Origin: "http://127.0.0.1:7000" }],
  ["no page", OURS],
  ["the printed address", { Host: OURS.Host }, "/data?token=secret"],
  ["port 80, which a browser leaves out", { ...OURS, Host: "127.0.0.1" }, "/data", 80],
])("answers %s", async (_, ...request) => expect(await ask(...request)).toEqual([200, true]));

it.each([
  ["no token", { Authorization: undefined }, 401],
  ["a part of the token", { Authorization: "Bearer secre" }, 401],
  ["another host", { Host: "example.org:7000" }, 403],
  ["a host that begins like ours", { Host: "127.0.0.1:7000.example.org" }, 403],
  ["another site", { Origin: "https://example.org" }, 403],
  ["another port's page", { Origin: "http://127.0.0.1:7001" }, 403],
  ["a file's page", { Origin: "null" }, 403],
])("refuses %s", async (_, headers, status) =>
  expect(await ask({ ...OURS, ...headers })).toEqual([status, false]),
);
