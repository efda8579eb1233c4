import type { z } from "zod";
import { InputError, messageOf } from "../model/errors.js";
import { explainIssues } from "../model/schema-messages.js";
import { readText } from "./read-files.js";

const DEEPEST_NESTING = 64;

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** `JSON.parse` would silently keep the last of two equal keys, and lose what the user typed first. */
function refuseRepeatedKeys(text: string, file: string): void {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: key, 2: colon, index } of text.matchAll(
    /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[\]]/g,
  )) {
    if (token === "{" || token === "[") open.push(new Set());
    else if (key === undefined) open.pop();
    else if (colon && open.at(-1)?.has(key)) {
      throw new InputError(
        `${file}, line ${lineAt(text, index)}: the key ${key} stands twice. Keep one of them.`,
      );
    } else if (colon) open.at(-1)?.add(key);
    if (open.length > DEEPEST_NESTING) {
      throw new InputError(
        `${file} nests more than ${DEEPEST_NESTING} levels deep. Check that it is the right file.`,
      );
    }
  }
}

function parseJson(text: string, file: string): unknown {
  if (text.trim() === "") throw new InputError(`${file} is empty. It should hold a JSON object.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    const [, why, position] = /^(.*?)(?: in JSON)?(?: at position (\d+).*)?$/s.exec(messageOf(error)) ?? [];
    const where = position === undefined ? "" : ` at line ${lineAt(text, Number(position))}`;
    throw new InputError(
      `${file} is not valid JSON${where}: ${why?.replace(/\s+/g, " ")}. Look for a missing or extra comma, a comment or a curly quote.`,
    );
  }
}

/** Reads a JSON file that people edit. Each mistake gets its path, what was expected and "did you mean". */
export async function readJson<Schema extends z.ZodType>(
  file: string,
  what: string,
  schema: Schema,
): Promise<z.infer<Schema>> {
  const text = await readText(file, what);
  const data = parseJson(text, file);
  refuseRepeatedKeys(text, file);
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new InputError(`${file} is not valid:\n${explainIssues(parsed.error.issues, schema, data)}`);
}
