import { ts } from "../compiler.js";
import { hasModifier } from "../declarations.js";
import type { Codebase } from "./codebase.js";
import { literalValue } from "./flow/syntax.js";
import type { ValueSet } from "./flow/value-set.js";
import { Marker } from "./flow/values.js";
import { dimensionsOf, gridOf, type Grid } from "./grid.js";
import { isFromTemplate, isListed, listOfLiterals, markLiterals, quoted } from "./literals.js";
import { inSourceOrder, problemAt, type Rule } from "./rule.js";

function gridNamed(symbol: string, code: Codebase): Grid {
  const [className = "", key = ""] = symbol.split(".");
  code.target(className);
  const owner = code.classNamed(className);
  const field = code.need(symbol).declaration.compilerNode as ts.PropertyDeclaration;
  const holder = hasModifier(field, ts.ModifierFlags.Static) ? owner : owner.instance;
  // The initial value still tells the depth of a field that is typed `any`.
  const depths = [field, field.initializer ?? field].map((node) =>
    dimensionsOf(code.checker.getTypeAtLocation(node), code.checker),
  );
  return gridOf(holder.field(key), field, Math.max(...depths), code.flow);
}

export const namedCellValues: Rule<"named-cell-values"> = {
  title: (use) =>
    `Cells of ${use.field} are set and tested with named constants, not ${listOfLiterals(use.literals)}`,
  advice: () =>
    "Use the constant that the template declares for this value, so that a reader sees what it means.",
  check(use, code) {
    const { levels, anyCell } = gridNamed(use.field, code);
    const cell = new Marker(code.need(use.field).declaration.compilerNode);
    anyCell.add(cell);
    const frames = code.flow.allFrames();
    const markers = markLiterals(
      frames,
      (node) => isListed(node, use.literals) && !isFromTemplate(node, code),
    );
    code.flow.worklist.finish();

    const literalsIn = (set: ValueSet | undefined): ts.Node[] =>
      (set?.values ?? []).flatMap((value) =>
        value instanceof Marker && markers.has(value) ? [value.node] : [],
      );
    const stored = new Set(literalsIn(levels.at(-1)));
    const compared = frames
      .flatMap(({ comparisons }) => comparisons)
      .flatMap(([left, right]) =>
        left.has(cell) === right.has(cell) ? [] : literalsIn(left.has(cell) ? right : left),
      );
    return inSourceOrder([...stored, ...compared]).map((node) =>
      problemAt(
        node,
        `This ${quoted(literalValue(node))} is ${stored.has(node) ? "stored in" : "compared with"} a cell of ${use.field}.`,
      ),
    );
  },
};
