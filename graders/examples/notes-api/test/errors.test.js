const request = require("supertest");
const { createApp } = require("../src/app");

describe("Bad requests", () => {
  test("a note with no text is refused", async () => {
    await request(createApp()).post("/notes").send({}).expect(400);
  });

  test("an unknown id is not found", async () => {
    await request(createApp()).get("/notes/7").expect(404);
  });
});
