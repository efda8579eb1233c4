import { ts } from "../../compiler.js";
import { hasModifier } from "../../declarations.js";
import { ClassValue, type Access, type FlowState, type Frame } from "./frame.js";
import { isAccess } from "./syntax.js";
import type { ValueSet } from "./value-set.js";
import { AbstractObject } from "./values.js";

function inheritsFrom(subclass: ClassValue, base: ClassValue): boolean {
  const chain = new Set([subclass]);
  for (const { parent } of chain)
    for (const value of parent?.values ?? []) if (value instanceof ClassValue) chain.add(value);
  return chain.has(base);
}

/** What outside code can pass in as a `base`: an object of that class, or of a public subclass. */
function instancesOf(base: ClassValue, { classes, publicCode }: FlowState): AbstractObject[] {
  const subclasses = [...classes.values()].filter(
    (value) => publicCode.has(value.node) && inheritsFrom(value, base),
  );
  return [base, ...subclasses].map(({ instance }) => instance);
}

function receiverTypeAt(node: ts.Node, { names }: FlowState): ts.Type {
  return names.checker.getTypeAtLocation(isAccess(node) ? node.expression : node.parent).getNonNullableType();
}

function memberAt(node: ts.Node, key: string, flow: FlowState): ts.Declaration | undefined {
  if (ts.isPropertyAccessExpression(node)) return flow.names.symbolOf(node.name)?.declarations?.[0];
  return receiverTypeAt(node, flow).getProperty(key)?.declarations?.[0];
}

/**
 * An object that outside code passes in was never created in the program, so `target` stays empty. This fills it
 * from the receiver's type. If that is `any` or an interface, `guess` gets the objects of every public class.
 */
export function inferReceiver(
  { target, key, node }: Access,
  frame: Frame,
  guess: (candidates: ValueSet) => void,
): void {
  const { flow } = frame;
  if (!flow.names.isMemberName(key)) return;
  flow.worklist.whenIdle(() => {
    if (target.values.some((value) => value instanceof AbstractObject)) return;
    const declaration = memberAt(node, key, flow);
    if (declaration && !flow.names.isOwn(declaration)) return;
    const owner = ts.findAncestor(declaration, (above) => ts.isClassLike(above) || ts.isTypeNode(above));
    const value = owner && flow.classes.get(owner);
    if (!declaration || !value) {
      flow.guesses.add(node);
      const candidates = frame.newSet();
      for (const [code, { instance }] of flow.classes)
        if (flow.publicCode.has(code)) candidates.add(instance);
      guess(candidates);
    } else if (hasModifier(declaration, ts.ModifierFlags.Static)) target.add(value);
    else {
      // The receiver's class may be a subclass of the one that declares the member.
      const receiver = receiverTypeAt(node, flow).getSymbol()?.valueDeclaration;
      for (const instance of instancesOf((receiver && flow.classes.get(receiver)) ?? value, flow))
        target.add(instance);
    }
  });
}
