import type { UseOf } from "../../model/rule-options.js";
import { shorten } from "../../model/wording.js";
import { ts } from "../compiler.js";
import { hasModifier, isPublicMember } from "../declarations.js";
import { outerNameOf, type Codebase } from "./codebase.js";
import { problemAt, type Rule } from "./rule.js";
import { parsePattern, TypeMatcher } from "./type-pattern.js";

type Use = UseOf<"signature">;

function accessOf(node: ts.Declaration): Use["access"] {
  if (isPublicMember(node)) return "public";
  return hasModifier(node, ts.ModifierFlags.Protected) ? "protected" : "private";
}

function isReadonly(node: ts.Declaration, checker: ts.TypeChecker): boolean {
  if (!ts.isAccessor(node))
    return (
      hasModifier(node, ts.ModifierFlags.Readonly) ||
      (ts.getCombinedNodeFlags(node) & ts.NodeFlags.Const) !== 0
    );
  return !checker.getSymbolAtLocation(node.name)?.declarations?.some(ts.isSetAccessor);
}

/** The declaration's actual type as text, or nothing if it matches the wanted type. */
function otherType(use: Use, text: string, node: ts.Declaration, code: Codebase): string | undefined {
  const { checker } = code;
  const pattern = parsePattern(text);
  const matcher = new TypeMatcher(code);
  const isConstructor = ts.isConstructorDeclaration(node);
  const name = ts.getNameOfDeclaration(
    isConstructor ? (code.need(outerNameOf(use.in)).declaration.compilerNode as ts.Declaration) : node,
  );
  const symbol = name && checker.getSymbolAtLocation(name);
  const type = symbol ? checker.getTypeOfSymbol(symbol) : checker.getTypeAtLocation(node);
  if (!isConstructor) {
    const isFixed =
      isReadonly(node, checker) && matcher.matches(checker.getBaseTypeOfLiteralType(type), pattern);
    return isFixed || matcher.matches(type, pattern) ? undefined : checker.typeToString(type);
  }
  const signatures = type.getConstructSignatures();
  const fits =
    ts.isFunctionTypeNode(pattern) &&
    signatures.some((each) => matcher.matchesSignature(each, pattern, true));
  return fits ? undefined : signatures.map((each) => checker.signatureToString(each)).join(" or ");
}

function wanted(use: Use): string {
  const words = [use.access, use.static && "static", use.readonly && "readonly", use.in];
  return words.filter(Boolean).join(" ") + (use.type ? `: ${use.type}` : "");
}

export const signature: Rule<"signature"> = {
  title: (use) => `The code declares ${wanted(use)}`,
  advice: (use) => `Declare it as ${wanted(use)}.`,
  check(use, code) {
    const node = code.target(use.in).declaration.compilerNode as ts.Declaration;
    const type = use.type && otherType(use, use.type, node, code);
    const isStatic = hasModifier(node, ts.ModifierFlags.Static);
    const faults = [
      type && `has the type ${shorten(type, 200)}`,
      use.access && use.access !== accessOf(node) && `is ${accessOf(node)}`,
      use.static === !isStatic && (isStatic ? "is static" : "is not static"),
      use.readonly === !isReadonly(node, code.checker) && (use.readonly ? "is not readonly" : "is readonly"),
    ];
    return faults.flatMap((fault) => (fault ? [problemAt(node, `${use.in} ${fault}.`)] : []));
  },
};
