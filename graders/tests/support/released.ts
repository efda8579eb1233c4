// Compares what Shipshape gives today with what a release gave. Additions and new wording are allowed.

/** Wording, places in the code and the machine's guards may change, so only their types are held. */
const FREE_FIELDS = [
  /\.(notes|review|gradedLater|sandbox|location|thrownAt|others)$/,
  /\.causes\.(id|title|advice)$/,
  /\.items\.(name|reason|hint|cause)$/,
  /\.ownTests\.reason$/,
  /\.evidence\.(message|call)$/,
];

/** Lists that may grow or change their order. */
const OPEN_LISTS = /\.(causes|logs)$/;

function typeOf(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** Each field of a released JSON result that is gone, or has another type or value. */
export function changedFields(released: unknown, now: unknown, at = "result", isFree = false): string[] {
  if (typeOf(now) !== typeOf(released)) return [`${at} was ${typeOf(released)}, and is ${typeOf(now)}`];
  const field = at.replace(/\[\d+\]/g, "");
  const free = isFree || FREE_FIELDS.some((pattern) => pattern.test(field));

  if (Array.isArray(released) && Array.isArray(now)) {
    const isOpen = free || OPEN_LISTS.test(field);
    if (!isOpen && now.length !== released.length)
      return [`${at} had ${released.length} entries, and has ${now.length}`];
    return released.flatMap((entry, index) => {
      const changesIn = (other: unknown) => changedFields(entry, other, `${at}[${index}]`, free);
      return isOpen && now.some((other) => changesIn(other).length === 0) ? [] : changesIn(now[index]);
    });
  }
  if (typeOf(released) === "object") {
    return Object.entries(released as object).flatMap(([key, value]) =>
      changedFields(value, (now as Record<string, unknown>)[key], `${at}.${key}`, free),
    );
  }
  return free || now === released
    ? []
    : [`${at} was ${JSON.stringify(released)}, and is ${JSON.stringify(now)}`];
}

/** What an interface takes and what it insists on. The first may only grow, and the second only shrink. */
export interface Terms {
  accepts: string[];
  requires: string[];
}

export function brokenTerms(released: Terms, now: Terms): string[] {
  return [
    ...released.accepts.filter((term) => !now.accepts.includes(term)).map((term) => `lost: ${term}`),
    ...now.requires
      .filter((term) => !released.requires.includes(term))
      .map((term) => `now required: ${term}`),
  ];
}

/** The arguments, flags, aliases and choices in one command's help. */
export function termsOfHelp(help: string): Terms {
  const terms: Terms = { accepts: [], requires: [] };
  const usage = /^shipshape \S+(.*)/.exec(help)?.[1] ?? "";
  for (const [index, word] of (usage.match(/\S+/g) ?? []).entries()) {
    const argument = `argument ${index + 1}`;
    terms.accepts.push(argument);
    if (word.includes("..")) terms.accepts.push(`${argument} as a list`);
    if (word.startsWith("<")) terms.requires.push(argument);
  }
  // A description's later lines are indented further than any flag.
  for (const entry of help.split(/^(?= {2,6}-)/m).slice(1)) {
    const text = entry.replace(/\s+/g, " ").trim();
    const names = /^(-[\w-]+(, )?)+/.exec(text)?.[0].split(", ") ?? [];
    const choices = /\[choices: (.*?)\]/.exec(text)?.[1].split(", ") ?? [];
    const flag = names.find((name) => name.startsWith("--"));
    terms.accepts.push(
      ...names.map((name) => `${name} ${text.includes("[boolean]") ? "alone" : "with a value"}`),
      ...names.filter((name) => name !== flag).map((alias) => `${alias} for ${flag}`),
      ...choices.map((choice) => `${flag} ${choice}`),
    );
    if (text.includes("[array]")) terms.accepts.push(`${flag} as a list`);
    if (text.includes("[required]")) terms.requires.push(`${flag}`);
  }
  return terms;
}

interface Schema {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  oneOf?: Schema[];
  anyOf?: Schema[];
  allOf?: Schema[];
}

/** The keys, types and enum values of the rubric's JSON Schema, each under its criterion kind or rule. */
export function termsOfSchema(root: Schema): Terms {
  const terms: Terms = { accepts: [], requires: [] };
  const visit = (schema: Schema, parent: string): void => {
    const { kind, rule } = schema.properties ?? {};
    const variant = (kind ?? rule)?.const;
    const at = variant === undefined ? parent : `${parent}(${variant})`;
    const values = schema.enum ?? (schema.const === undefined ? [] : [schema.const]);
    terms.accepts.push(
      ...[schema.type ?? []].flat().map((type) => `${at}: ${type}`),
      ...values.map((value) => `${at} = ${JSON.stringify(value)}`),
    );
    terms.requires.push(...(schema.required ?? []).map((key) => `${at}.${key}`));
    for (const [key, value] of Object.entries(schema.properties ?? {})) visit(value, `${at}.${key}`);
    if (typeof schema.additionalProperties === "object") visit(schema.additionalProperties, `${at}.*`);
    if (schema.items) visit(schema.items, `${at}[]`);
    for (const branch of [schema.oneOf, schema.anyOf, schema.allOf].flatMap((each) => each ?? []))
      visit(branch, at);
    if (schema.$ref) {
      const keys = schema.$ref.split("/").slice(1);
      visit(
        keys.reduce((node, key) => (node as Record<string, Schema>)[key], root),
        at,
      );
    }
  };
  visit(root, "rubric");
  return terms;
}
