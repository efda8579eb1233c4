import type { Node } from "estree";
import MagicString from "magic-string";
import { InputError } from "../../../model/errors.js";
import { GUARD_NAME } from "../protocol.js";
import { parse, placed, walk, type Placed } from "./syntax.js";

export interface CompiledMutant {
  id: string;
  index: number;
  /** The whole file with this one mutant, as JavaScript. */
  code: string;
}

function switchablePart(node: Node): Node | null | undefined {
  if (node.type.includes("Function") && "body" in node) return node.body as Node;
  if (node.type === "PropertyDefinition") return node.value;
  if (node.type === "AssignmentPattern") return node.right;
  const isDefinition = node.type === "VariableDeclarator" && /Function|Class/.test(node.init?.type ?? "");
  return node.type === "VariableDeclarator" && !isDefinition ? node.init : undefined;
}

/** The outermost function bodies and initial values. None lies in another. */
function switchableParts(code: string): Placed[] {
  const parts = new Set<Node>();
  walk(parse(code), (node) => {
    if (parts.has(node)) return false;
    const part = switchablePart(node);
    if (part) parts.add(part);
    return true;
  });
  return [...parts].map(placed);
}

/** Builds one module that holds every mutant of a file, so that switching between them compiles nothing. */
export function withMutants(code: string, mutants: readonly CompiledMutant[]): string {
  const output = new MagicString(code);
  const parts = switchableParts(code);
  for (const mutant of mutants) {
    if (mutant.code === code) {
      throw new InputError(
        `The faulty version "${mutant.id}" changes only types or layout. Make it change behaviour.`,
      );
    }
    const part = parts.find(
      ({ start, end }) =>
        mutant.code.startsWith(code.slice(0, start)) && mutant.code.endsWith(code.slice(end)),
    );
    const changed = part && mutant.code.slice(part.start, part.end + mutant.code.length - code.length);
    if (!part || !changed) {
      throw new InputError(
        `The faulty version "${mutant.id}" must change one function's body or one initial value. Fix it in mutants.json.`,
      );
    }
    const isOn = `${GUARD_NAME}.isOn(${mutant.index})`;
    if (part.type === "BlockStatement") output.appendLeft(part.start + 1, `if(${isOn}){${changed};return}`);
    else output.appendRight(part.start, `(${isOn}?(${changed}):`).prependLeft(part.end, ")");
  }
  return output.toString();
}
