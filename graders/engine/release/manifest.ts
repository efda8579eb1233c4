import { Grader } from "../grading/grader.js";
import type { Manifest, Material } from "../model/material.js";
import { forOwnCode, type SandboxChoice } from "../runner/runner.js";

/** The tests that count, from the course's cache or a run on the reference. An unsound course is refused. */
export async function manifestOf(material: Material, sandbox?: SandboxChoice): Promise<Manifest> {
  const grader = new Grader(material, { sandbox: forOwnCode(sandbox), once: true });
  try {
    return await grader.prepare();
  } finally {
    await grader.close();
  }
}
