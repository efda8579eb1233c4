import type { Kit } from "../../course/kit.js";
import { InputError } from "../../model/errors.js";
import { PRE_TESTS_FOLDER } from "../../model/files.js";
import { isScript } from "../../model/languages.js";
import type { Material } from "../../model/material.js";
import { count } from "../../model/wording.js";
import { decodeText } from "../../system/decode-text.js";
import type { Bundle } from "../bundle.js";
import { findLeaks, type PublicText } from "./find-leaks.js";
import { secretsOf } from "./secrets.js";

const MOST_LISTED = 10;

/** All that goes into a kit, by where it comes from. */
export interface KitSources {
  kit: Kit;
  template: Bundle;
  shipped: Bundle;
}

function publicTexts({ kit: { material }, template, shipped }: KitSources): PublicText[] {
  const folder = `student-template/${material.assignment.id}`;
  return [
    ...Object.entries(template).map(([name, content]): PublicText => {
      const kind = name.startsWith(PRE_TESTS_FOLDER) || name in material.preTests ? "tests" : "other";
      return { file: `${folder}/${name}`, text: decodeText(content).text, kind };
    }),
    ...Object.entries({ ...material.customRules, ...material.lint?.files }).map(
      ([file, text]): PublicText => ({
        file,
        text,
        kind: "other",
      }),
    ),
    { file: "rubric.json", text: JSON.stringify(material.assignment).replaceAll("\\n", " "), kind: "other" },
    ...Object.entries(shipped).map(([file, content]): PublicText => ({
      file,
      text: content.toString(),
      kind: "shipped",
    })),
  ];
}

function leaksIn(texts: readonly PublicText[], material: Material): string[] {
  const finds = findLeaks(texts, secretsOf(material), material.template).map(
    ({ file, line, secretFile, secretPlace }) => {
      // The rubric is scanned as students get it, not as it was typed.
      const place = file === "rubric.json" ? file : `${file}, line ${line},`;
      return `${place} repeats ${secretFile}, ${secretPlace}`;
    },
  );
  return [...new Set(finds)];
}

/** An imported project's tests and data go out as they are, and may well quote the text that a solution must give. */
function isUnchangeable({ file, kind }: PublicText, { assignment }: Material): boolean {
  if (!assignment.project || kind === "shipped" || !file.startsWith("student-template/")) return false;
  return kind === "tests" || !(isScript(file) || file.endsWith(".md"));
}

/**
 * Throws if the kit repeats secret text, and returns warnings where it only may. The template must be up to date,
 * since text in its stubs counts as public.
 */
export function refuseLeaks(sources: KitSources, material: Material, allowed: readonly string[]): string[] {
  const texts = publicTexts(sources).filter(({ file }) => !allowed.includes(file));
  const unchangeable = texts.filter((text) => isUnchangeable(text, material));
  const lines = leaksIn(
    texts.filter((text) => !unchangeable.includes(text)),
    material,
  );
  if (lines.length === 0)
    return unchangeable.length > 0
      ? leaksIn(unchangeable, material)
          .slice(0, MOST_LISTED)
          .map((line) => `${line}. Make sure that students may see it.`)
      : [];
  const rest = lines.length > MOST_LISTED ? [`and ${count(lines.length - MOST_LISTED, "more place")}`] : [];
  throw new InputError(
    [
      "Nothing was released, because students would get secret text:",
      ...[...lines.slice(0, MOST_LISTED), ...rest].map((line) => `  ${line}`),
      "Take it out. If a file is meant to show it, pass --reveal and that file's path as it stands above.",
    ].join("\n"),
  );
}
