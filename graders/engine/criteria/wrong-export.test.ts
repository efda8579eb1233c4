import { expect, it } from "vitest";
import { inspect } from "../analysis/inspect.js";
import { materialOf } from "../analysis/material.fixture.js";
import { Causes } from "./causes.js";

it("tells a student to take out the default of a default export, and points at it", async () => {
  const inspection = await inspect(materialOf({ "src/Queue.ts": "export class Queue {}" }), {
    "src/Queue.ts": "class Queue {}\nexport default Queue;",
  });
  const causes = new Causes(inspection);
  expect(causes.inOrder(new Set([causes.ofMember(inspection.members[0])]))).toMatchObject([
    {
      title: expect.stringContaining("Queue is a default export"),
      advice: expect.stringMatching(/Take out "default".* export Queue by name/),
      location: { line: 2 },
    },
  ]);
});
