// Models `module`, `exports` and `require`. A file's `module` is an object like any other.
import { commonJsExports, DEFAULT_EXPORT } from "../../commonjs.js";
import { ts } from "../../compiler.js";
import type { Frame } from "./frame.js";
import { lookUp } from "./members.js";
import type { ValueSet } from "./value-set.js";

function moduleOf(file: ts.SourceFile, { flow }: Frame): ValueSet {
  const { names, namespaces, modules } = flow;
  const key = names.variableAt(file.endOfFileToken);
  let set = namespaces.get(key);
  if (set) return set;
  const module = modules.make("object", file.endOfFileToken);
  module.field("exports").add(modules.make("object", file));
  namespaces.set(key, (set = modules.newSet().add(module)));
  return set;
}

export function exportsOf(file: ts.SourceFile, frame: Frame): ValueSet {
  return lookUp(moduleOf(file, frame), "exports", file, frame);
}

/** The value of the name, if it is the `module` or the `exports` of a CommonJS file. */
export function evaluateModuleName(name: ts.Identifier, frame: Frame): ValueSet | undefined {
  if (!frame.flow.names.isModuleName(name)) return undefined;
  return (name.text === "module" ? moduleOf : exportsOf)(name.getSourceFile(), frame);
}

/** Gives each export's declaration its value, for the rules and the `import`s that start from there. */
export function declareExports(file: ts.SourceFile, frame: Frame): void {
  for (const { name, node } of commonJsExports(file)) {
    const whole = exportsOf(file, frame);
    const value = name === DEFAULT_EXPORT ? whole : lookUp(whole, name, node, frame);
    for (const declaration of ts.isBinaryExpression(node) ? [node, node.left] : [node])
      frame.assign(frame.flow.names.variableAt(declaration), value, undefined);
  }
}
