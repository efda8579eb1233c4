// An exercise from Exercism says in its dot folders which files students write, where its solution is, and what the task is.
import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { readText } from "../../system/read-files.js";
import { readJson } from "../../system/read-json.js";

export interface Exercise {
  /** The files that students write. */
  solution: string[];
  /** The model answer, which lies apart from the stubs that the tests import. */
  answer: string[];
  task?: string;
}

const CONFIGS = [".meta/config.json", ".exercism/config.json"];
const TASK_PARTS = ["introduction", "introduction.append", "instructions", "instructions.append"];
const paths = z.array(z.string()).catch([]);
const configSchema = z.looseObject({
  files: z.looseObject({ solution: paths, example: paths, exemplar: paths }).optional().catch(undefined),
});

/** For any other project, all is empty. */
export async function readExercise(folder: string): Promise<Exercise> {
  const present = (names: readonly string[]): string[] =>
    names.filter((name) => existsSync(path.join(folder, name)));
  const [config] = present(CONFIGS);
  const { files } = config
    ? await readJson(path.join(folder, config), "the exercise's settings", configSchema)
    : {};
  const parts = present(TASK_PARTS.map((name) => `.docs/${name}.md`));
  const texts = await Promise.all(
    parts.map((name) => readText(path.join(folder, name), "the exercise's task")),
  );
  return {
    solution: files?.solution ?? [],
    answer: present([...(files?.example ?? []), ...(files?.exemplar ?? [])]),
    task: texts.join("\n") || undefined,
  };
}
