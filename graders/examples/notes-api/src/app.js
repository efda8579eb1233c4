const express = require("express");

/** A new Express app, with no notes yet. */
function createApp() {
  const app = express();
  const notes = [];
  app.use(express.json());

  app.post("/notes", (request, response) => {
    if (!request.body?.text) return response.sendStatus(400);
    const note = { id: notes.length + 1, text: request.body.text };
    notes.push(note);
    response.status(201).json(note);
  });

  app.get("/notes", (_request, response) => response.json(notes));

  app.get("/notes/:id", (request, response) => {
    const note = notes.find(({ id }) => id === Number(request.params.id));
    if (note) response.json(note);
    else response.sendStatus(404);
  });

  return app;
}

module.exports = { createApp };
