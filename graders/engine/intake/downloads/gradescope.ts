import { parse } from "yaml";
import { z } from "zod";
import type { Person } from "../../model/class-intake.js";
import { contentsOf } from "../files/tree.js";
import { LIMITS } from "../limits.js";
import { readLmsFile, type Format, type Upload } from "./format.js";

const METADATA = "submission_metadata.yml";
const FOLDER = /^submission_\d+$/;
const RUBY_TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d(?:\.\d{1,3})?)\d* ?(Z|[+-]\d\d:\d\d)$/;

const optionalText = z
  .string()
  .transform((text) => (["", "~", "null"].includes(text) ? undefined : text))
  .optional()
  .catch(undefined);
const recordSchema = z.object({
  ":submitters": z
    .array(z.object({ ":name": optionalText, ":sid": optionalText, ":email": optionalText }))
    .catch([]),
  ":created_at": optionalText,
});

/**
 * The two fields that are needed of each submission's record. Parsing them alone is quick where the
 * stored results run to many megabytes, and one broken record spoils no other.
 */
function recordsIn(metadata: string): Map<string, string> {
  const records = metadata.split(/^(?=submission_\d+:)/m).map((record): [string, string] => {
    const indent = /\n( +):/.exec(record)?.[1] ?? "";
    const fields = record.split(new RegExp(`^(?=${indent}:\\w+:|\\.\\.\\.|---)`, "m"));
    const needed = fields.filter((field) => /^ *:(submitters|created_at):/.test(field));
    return [record.slice(0, record.indexOf(":")), needed.join("")];
  });
  return new Map(records.filter(([folder]) => FOLDER.test(folder)));
}

function parseRecord(yaml: string): z.infer<typeof recordSchema> | undefined {
  try {
    // The failsafe schema reads every value as text, so an id keeps its leading zeros.
    return recordSchema.parse(parse(yaml, { schema: "failsafe", logLevel: "error" }));
  } catch {
    // The work is then graded under its folder's name.
    return undefined;
  }
}

function detailsOf(folder: string, yaml: string): Omit<Upload, "entry"> {
  const record = parseRecord(yaml);
  const people = (record?.[":submitters"] ?? []).map(
    ({ ":name": name, ":sid": sid, ":email": email }): Person => {
      const [id = name ?? folder, ...otherIds] = [sid, email].filter((known) => known !== undefined);
      return { id, name, otherIds };
    },
  );
  const [first = { id: folder }, ...partners] = people;
  const submitted = RUBY_TIME.exec(record?.[":created_at"] ?? "");
  return {
    ...first,
    partners,
    submitted: submitted ? `${submitted[1]}T${submitted[2]}${submitted[3]}` : undefined,
  };
}

export const gradescope: Format = {
  id: "gradescope",
  title: "Gradescope",
  ownFiles: [METADATA],
  async claim(entries) {
    const metadata = entries.find(({ name }) => name === METADATA);
    if (!metadata) return [];
    const records = recordsIn(await readLmsFile(metadata, LIMITS.classMetadataMegabytes));
    const folders = new Map(
      entries.filter(({ name }) => FOLDER.test(name)).map((entry) => [entry.name, entry]),
    );
    return [...new Set([...folders.keys(), ...records.keys()])].map((name) => {
      const entry = folders.get(name) ?? {
        kind: "refused",
        name,
        reason: `is listed in ${METADATA} but is not in the download. Export it again.`,
      };
      return { ...detailsOf(name, records.get(name) ?? ""), entry, contents: () => contentsOf(entry) };
    });
  },
};
