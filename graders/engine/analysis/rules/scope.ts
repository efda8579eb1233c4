import { sourceName } from "../../model/files.js";
import { ts } from "../compiler.js";
import { nodesOf } from "../declarations.js";
import { sourceFilesOf } from "../source-files.js";
import { inheritanceChain, isClassNode, isStub, pathOf } from "../symbols.js";
import { Unwritten, type Codebase } from "./codebase.js";
import { framesFrom, type Call } from "./flow/frame.js";
import { isFunction } from "./flow/syntax.js";
import { inSourceOrder } from "./rule.js";

function writtenFiles({ project, template }: Codebase): ts.Node[] {
  const changed = sourceFilesOf(project).filter(
    ({ compilerNode }) => template[pathOf(compilerNode)] !== compilerNode.text,
  );
  if (!changed.every(isStub)) return changed.map((file) => file.compilerNode);
  throw new Unwritten({ message: `Nothing in ${sourceName(template)} is written yet.` });
}

/** The code of a file or a function, or of a class and its base classes. */
export function ownCode(symbol: string, code: Codebase): ts.Node[] {
  const { definition } = code.target(symbol);
  return (isClassNode(definition) ? inheritanceChain(definition) : [definition]).map(
    (node) => node.compilerNode,
  );
}

/** Finds the helpers that `own` reaches. Functions that the template declares are checked by their own rules. */
function helpersOf(own: readonly ts.Node[], code: Codebase): ts.Node[] {
  const isOwn = (node: ts.Node): boolean =>
    ts.findAncestor(node, (above) => own.includes(above)) !== undefined;
  const declared = code.flow.publicCode;
  const follows = ({ callee }: Call): boolean =>
    !callee.code || isOwn(callee.code) || !declared.has(callee.code);
  return code.flow.modules.calls
    .filter(({ callee }) => callee.code && isOwn(callee.code))
    .flatMap(({ callee }) => framesFrom(callee, follows))
    .flatMap((frame) => (frame.code && isFunction(frame.code) && !isOwn(frame.code) ? [frame.code] : []));
}

/** Every node of a target and its helpers. Without a target, every node of each file that was changed. */
export function nodesInScope(symbol: string | undefined, code: Codebase): ts.Node[] {
  if (symbol === undefined) return writtenFiles(code).flatMap(nodesOf);
  const own = ownCode(symbol, code);
  return [...new Set([...own, ...inSourceOrder(helpersOf(own, code))].flatMap(nodesOf))];
}
