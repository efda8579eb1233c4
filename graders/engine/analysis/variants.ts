import type { Project, ts } from "ts-morph";
import type { Inspection, InspectionSetting } from "../model/inspection.js";
import type { Problem } from "../model/item.js";
import { shorten } from "../model/wording.js";
import { initialValueOf } from "./declarations.js";
import { onOneLine } from "./edits.js";
import { declarationsOfTemplate, type TemplateDeclaration } from "./parsed-template.js";
import { applySplices, spanOf, type Splice } from "./splice.js";
import { findSymbol, locationOf, pathOf } from "./symbols.js";

const MOST_QUOTED_CHARACTERS = 70;

function problemWith(symbol: string, expected: TemplateDeclaration | undefined, project: Project): Problem {
  const [className = ""] = symbol.split(".");
  const found = findSymbol(project, symbol, expected?.file, expected?.isDefault);
  const nearest = found ?? findSymbol(project, className, expected?.file, expected?.isDefault);
  const fault = found ? "it has no initial value where it is declared" : "it is not declared";
  const original = expected && shorten(onOneLine(expected.node.getText()), MOST_QUOTED_CHARACTERS);
  return {
    message: `These tests give ${symbol} another initial value, but ${fault}. Restore its declaration as the template has it${original ? `: ${original}` : "."}`,
    location: nearest && locationOf(nearest.declaration),
  };
}

/** The files that change when the named fields or constants start with other values. */
function variantOf(
  project: Project,
  template: readonly TemplateDeclaration[],
  initialValues: Readonly<Record<string, string>>,
): Inspection["variants"][string] {
  const changes = new Map<ts.SourceFile, Splice[]>();
  for (const [symbol, text] of Object.entries(initialValues)) {
    const expected = template.find((declaration) => declaration.symbol === symbol);
    const found =
      findSymbol(project, symbol, expected?.file, expected?.isDefault) ?? findSymbol(project, symbol);
    const value = found && initialValueOf(found.declaration.compilerNode);
    if (!value) return { problem: problemWith(symbol, expected, project) };
    // The lines below keep their numbers, so that a failure names the student's own line.
    const lostLines = Math.max(0, value.getText().split("\n").length - text.split("\n").length);
    const file = value.getSourceFile();
    changes.set(file, [
      ...(changes.get(file) ?? []),
      { ...spanOf(value), text: "\n".repeat(lostLines) + text },
    ]);
  }
  return {
    files: Object.fromEntries(
      [...changes].map(([file, splices]) => [pathOf(file), applySplices(file.text, splices)]),
    ),
  };
}

export function variantsOf(
  project: Project,
  { initialValues, template }: InspectionSetting,
): Inspection["variants"] {
  const declarations = declarationsOfTemplate(template);
  return Object.fromEntries(
    Object.entries(initialValues).map(([id, values]) => [id, variantOf(project, declarations, values)]),
  );
}
