import { evaluate, parse, type Location, type ValueNode } from "@humanwhocodes/momoa";
import type { z } from "zod";
import { InputError } from "../model/errors.js";
import { explainIssues } from "../model/schema-messages.js";
import { shorten } from "../model/wording.js";
import { readText } from "./read-files.js";

const DEEPEST_NESTING = 64;
// The parser's tree takes some 500 bytes for each value, so the limit on a file's size is not enough.
const MOST_VALUES = 1_000_000;
const TOO_DEEP = `nests more than ${DEEPEST_NESTING} levels deep. Check that it is the right file.`;

function syntaxProblem({ message, line, column, offset }: Error & Location, text: string): string {
  if (message.includes("end of input"))
    return "is not valid JSON: it ends too early. Close each quote and bracket.";
  const [rest] = text.slice(offset).split("\n", 1);
  const found = rest ? `\`${shorten(rest, 30)}\`` : "the end of the line";
  return `is not valid JSON at line ${line}, column ${column}: ${found} is not expected there. Look for a missing or extra comma, quote or bracket, a comment, a curly quote or a single backslash.`;
}

function parseTree(text: string, file: string): ValueNode {
  if (text.trim() === "") throw new InputError(`${file} is empty. It should hold a JSON object.`);
  if (text.split(",", MOST_VALUES + 1).length > MOST_VALUES) {
    throw new InputError(
      `${file} holds more than ${MOST_VALUES.toLocaleString("en")} values. Check that it is the right file.`,
    );
  }
  try {
    return parse(text).body;
  } catch (error) {
    // A RangeError means that the nesting overflowed the parser's stack.
    const problem = error instanceof RangeError ? TOO_DEEP : syntaxProblem(error as Error & Location, text);
    throw new InputError(`${file} ${problem}`);
  }
}

/** Refuses deep nesting, and a repeated key, whose first value would otherwise be lost with no message. */
function checkTree(node: ValueNode, file: string, depth: number = 1): void {
  if (node.type !== "Object" && node.type !== "Array") return;
  if (depth > DEEPEST_NESTING) throw new InputError(`${file} ${TOO_DEEP}`);
  const keys = new Set<string>();
  for (const child of node.type === "Object" ? node.members : node.elements) {
    if (child.type === "Member") {
      const key = JSON.stringify(evaluate(child.name));
      if (keys.has(key))
        throw new InputError(
          `${file}, line ${child.loc.start.line}: the key ${key} appears twice. Keep one of them.`,
        );
      keys.add(key);
    }
    checkTree(child.value, file, depth + 1);
  }
}

/** Reads a JSON file that people edit. Each mistake gets its path, what was expected and "did you mean". */
export async function readJson<Schema extends z.ZodType>(
  file: string,
  what: string,
  schema: Schema,
): Promise<z.infer<Schema>> {
  const tree = parseTree(await readText(file, what), file);
  checkTree(tree, file);
  const data = evaluate(tree);
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new InputError(`${file} is not valid:\n${explainIssues(parsed.error.issues, schema, data)}`);
}
