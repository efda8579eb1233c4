import { describe, expect, it } from "vitest";
import { readAddress, readToken } from "./address.js";
import { Connection } from "./connection.js";

const PATH = "/courses/101/assignments/3001";

describe("an assignment's address", () => {
  it.each(["", "/", "?module_item_id=5", "/submissions/1001#top"])("may end in %j", (rest) =>
    expect(readAddress(`https://canvas.example.org${PATH}${rest}`)).toEqual({
      origin: "https://canvas.example.org",
      course: "courses/101",
      assignment: PATH.slice(1),
    }),
  );

  it.each(["127.0.0.1:8080", "localhost", "[::1]:1"])("may be plain http on %s", (host) =>
    expect(readAddress(`http://${host}${PATH}`).origin).toBe(`http://${host}`),
  );

  it.each([
    "http://canvas.example.org",
    "http://127.0.0.1.example.org",
    "http://localhost.example.org",
    "ftp://localhost",
  ])("is refused at %s", (origin) =>
    expect(() => readAddress(origin + PATH)).toThrow(/must begin with https/),
  );

  it.each([
    "secret",
    "https://canvas.example.org/courses/101?access_token=secret",
    `https://a:secret@canvas.example.org${PATH}`,
    `https://canvas.example.org${PATH}secret`,
  ])("is not repeated when %s is refused", (text) =>
    expect(() => readAddress(text)).toThrow(/^That is not the address(?!.*secret)/),
  );
});

it("trims a token, and does not repeat one that is refused", () => {
  expect(readToken(" 12~ab\r\n")).toBe("12~ab");
  expect(() => readToken(undefined)).toThrow(/CANVAS_TOKEN is not set/);
  expect(() => readToken("secret\nsecret")).toThrow(/^(?!.*secret).*has a space/s);
});

it("takes from a real Canvas no address that is plain http or on this machine", () => {
  const connection = new Connection("https://canvas.example.org", { token: "t", seconds: 1, tell: () => {} });
  expect(connection.resolve("https://files.example.org/1").host).toBe("files.example.org");
  for (const address of [
    "http://files.example.org/1",
    "http://127.0.0.1/",
    "https://localhost/",
    "file:///a",
  ])
    expect(() => connection.resolve(address)).toThrow(/not safe/);
});
