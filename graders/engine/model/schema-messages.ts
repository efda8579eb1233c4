import { z } from "zod";
import { didYouMean, listOf, shorten } from "./wording.js";

type Path = readonly PropertyKey[];
type JsonSchema = z.core.JSONSchema.JSONSchema;

const MOST_ISSUES = 12;

function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], data);
}

/** `assignments[0].criteria[2].points`. */
function formatPath(path: Path): string {
  const text = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  return text.replace(/^\./, "") || "the top level";
}

/** The members of a union whose constant keys, such as `kind`, agree with the value. */
function fittingShapes(schema: JsonSchema, value: unknown): JsonSchema[] {
  const members = schema.oneOf ?? schema.anyOf;
  if (members) return members.flatMap((member) => fittingShapes(member, value));
  const clashes = Object.entries(schema.properties ?? {}).some(([key, property]) => {
    const given = valueAt(value, [key]);
    return (
      typeof property === "object" && "const" in property && given !== undefined && property.const !== given
    );
  });
  return clashes ? [] : [schema];
}

function keysAllowedAt(schema: JsonSchema, value: unknown, [key, ...rest]: Path): string[] {
  return fittingShapes(schema, value).flatMap((shape) => {
    if (key === undefined) return Object.keys(shape.properties ?? {});
    const inner =
      typeof key === "number" ? shape.items : (shape.properties?.[String(key)] ?? shape.additionalProperties);
    if (typeof inner !== "object" || Array.isArray(inner)) return [];
    return keysAllowedAt(inner, valueAt(value, [key]), rest);
  });
}

function describeValue(value: unknown): string {
  return value === undefined ? "it is missing" : `found ${shorten(JSON.stringify(value), 60)}`;
}

function expectedOneOf(choices: readonly unknown[], value: unknown): string {
  const quoted = choices.map((choice) => JSON.stringify(choice));
  const words = choices.filter((choice) => typeof choice === "string");
  const isQuoted = words.length === 0 && choices.some((choice) => String(choice) === value);
  const guess = isQuoted
    ? " Leave out the quotes."
    : typeof value === "string"
      ? didYouMean(value, words)
      : "";
  return `expected ${listOf(quoted, "or")}, but ${describeValue(value)}.${guess}`;
}

function explain(issue: z.core.$ZodIssue, schema: JsonSchema, data: unknown): string[] {
  const where = formatPath(issue.path);
  const value = valueAt(data, issue.path);
  if (issue.code === "unrecognized_keys") {
    const allowed = [...new Set(keysAllowedAt(schema, data, issue.path))];
    return issue.keys.map((key) => {
      const guess = didYouMean(key, allowed) || ` Expected ${listOf(allowed, "or")}.`;
      return `${formatPath([...issue.path, key])}: unknown key ${JSON.stringify(key)}.${guess}`;
    });
  }
  if (issue.code === "invalid_value") {
    const isNewer = issue.path.at(-1) === "schemaVersion" && typeof value === "number" && value > 1;
    return [`${where}: ${expectedOneOf(issue.values, value)}${isNewer ? " Install a newer Shipshape." : ""}`];
  }
  if (issue.code === "invalid_union" && "options" in issue && Array.isArray(issue.options)) {
    return [`${where}: ${expectedOneOf(issue.options, value)}`];
  }
  if (issue.code === "invalid_type") {
    const expected = issue.expected === "int" ? "whole number" : issue.expected.replace("record", "object");
    return [
      `${where}: expected ${/^[aeiou]/.test(expected) ? "an" : "a"} ${expected}, but ${describeValue(value)}.`,
    ];
  }
  return [`${where}: ${issue.message.replace(/\.$/, "")} (${describeValue(value)}).`];
}

/** One indented line for each mistake. */
export function explainIssues(issues: readonly z.core.$ZodIssue[], schema: z.ZodType, data: unknown): string {
  const jsonSchema = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  const lines = issues.flatMap((issue) => explain(issue, jsonSchema, data));
  const rest = lines.length > MOST_ISSUES ? [`and ${lines.length - MOST_ISSUES} more.`] : [];
  return [...lines.slice(0, MOST_ISSUES), ...rest].map((line) => `  ${line}`).join("\n");
}
