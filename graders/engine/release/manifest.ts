import { Grader } from "../grading/grader.js";
import type { Manifest, Material } from "../model/material.js";

/** The tests that count, from the course's cache or a run on the reference. An unsound course is refused. */
export async function manifestOf(
  material: Material,
  sandbox?: "auto" | "required" | "off",
): Promise<Manifest> {
  const grader = new Grader(material, { jobs: 1, sandbox });
  try {
    return await grader.prepare();
  } finally {
    await grader.close();
  }
}
