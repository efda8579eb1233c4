const request = require("supertest");
const { createApp } = require("../src/app");

describe("POST /notes", () => {
  test("answers with the new note", async () => {
    await request(createApp()).post("/notes").send({ text: "a" }).expect(201, { id: 1, text: "a" });
  });
});

describe("GET /notes", () => {
  test("lists the notes in order", async () => {
    const app = createApp();
    for (const text of ["a", "b"]) await request(app).post("/notes").send({ text });
    const { body } = await request(app).get("/notes");
    expect(body.map(({ text }) => text)).toEqual(["a", "b"]);
  });

  test("finds one note by its id", async () => {
    const app = createApp();
    await request(app).post("/notes").send({ text: "a" });
    await request(app).get("/notes/1").expect(200, { id: 1, text: "a" });
  });
});
