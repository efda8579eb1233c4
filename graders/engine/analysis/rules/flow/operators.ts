import { ts } from "../../compiler.js";
import { primitive, type Known } from "./known.js";

const { SyntaxKind } = ts;

export function truthOf(known: Known | undefined): boolean | undefined {
  if (known?.kind === "primitive") return Boolean(known.value);
  return known && known.kind !== "present" ? true : undefined;
}

export function isNullish(known: Known | undefined): boolean | undefined {
  return known && known.kind === "primitive" && (known.value === null || known.value === undefined);
}

export function areEqual(left: Known | undefined, right: Known | undefined): boolean | undefined {
  if (!left || !right) return undefined;
  if (left.kind === "primitive" && right.kind === "primitive") return left.value === right.value;
  return isNullish(left) || isNullish(right) ? false : undefined;
}

function areLooselyEqual(left: Known, right: Known): boolean | undefined {
  if (isNullish(left) || isNullish(right)) return isNullish(left) === isNullish(right);
  const areAlike =
    left.kind === "primitive" && right.kind === "primitive" && typeof left.value === typeof right.value;
  return areAlike ? left.value === right.value : undefined;
}

function not(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}

const EQUALITIES = new Map<ts.SyntaxKind, (left: Known, right: Known) => boolean | undefined>([
  [SyntaxKind.EqualsEqualsEqualsToken, areEqual],
  [SyntaxKind.ExclamationEqualsEqualsToken, (left, right) => not(areEqual(left, right))],
  [SyntaxKind.EqualsEqualsToken, areLooselyEqual],
  [SyntaxKind.ExclamationEqualsToken, (left, right) => not(areLooselyEqual(left, right))],
]);

type OnNumbers = (left: number, right: number) => number | boolean;

const ORDERINGS = new Map<ts.SyntaxKind, OnNumbers>([
  [SyntaxKind.LessThanToken, (left, right) => left < right],
  [SyntaxKind.LessThanEqualsToken, (left, right) => left <= right],
  [SyntaxKind.GreaterThanToken, (left, right) => left > right],
  [SyntaxKind.GreaterThanEqualsToken, (left, right) => left >= right],
]);

const ARITHMETIC = new Map<ts.SyntaxKind, OnNumbers>([
  [SyntaxKind.PlusToken, (left, right) => left + right],
  [SyntaxKind.MinusToken, (left, right) => left - right],
  [SyntaxKind.AsteriskToken, (left, right) => left * right],
  [SyntaxKind.SlashToken, (left, right) => left / right],
  [SyntaxKind.PercentToken, (left, right) => left % right],
  [SyntaxKind.AsteriskAsteriskToken, (left, right) => left ** right],
]);

/** For each short-circuit operator, whether a given left side makes it evaluate its right side. */
const REACHES_RIGHT = new Map<ts.SyntaxKind, (left: Known | undefined) => boolean | undefined>([
  [SyntaxKind.AmpersandAmpersandToken, truthOf],
  [SyntaxKind.AmpersandAmpersandEqualsToken, truthOf],
  [SyntaxKind.BarBarToken, (left) => not(truthOf(left))],
  [SyntaxKind.BarBarEqualsToken, (left) => not(truthOf(left))],
  [SyntaxKind.QuestionQuestionToken, isNullish],
  [SyntaxKind.QuestionQuestionEqualsToken, isNullish],
]);

export function isComparison(operator: ts.SyntaxKind): boolean {
  return EQUALITIES.has(operator) || ORDERINGS.has(operator);
}

export function isOrdering(operator: ts.SyntaxKind): boolean {
  return ORDERINGS.has(operator);
}

export function isArithmetic(operator: ts.SyntaxKind): boolean {
  return ARITHMETIC.has(operator);
}

export function isShortCircuit(operator: ts.SyntaxKind): boolean {
  return REACHES_RIGHT.has(operator);
}

export function reachesRight(operator: ts.SyntaxKind, left: Known | undefined): boolean | undefined {
  return REACHES_RIGHT.get(operator)?.(left);
}

function shortCircuit(
  operator: ts.SyntaxKind,
  left: Known | undefined,
  right: () => Known | undefined,
): Known | undefined {
  const goesOn = reachesRight(operator, left);
  if (goesOn !== undefined) return goesOn ? right() : left;
  // `x && false` is always falsy and `x || true` always truthy. Any other right side leaves the result open.
  const last = right();
  const decides =
    operator === SyntaxKind.BarBarToken
      ? true
      : operator === SyntaxKind.AmpersandAmpersandToken
        ? false
        : undefined;
  return decides !== undefined && areEqual(last, primitive(decides)) ? last : undefined;
}

export function combine(
  operator: ts.SyntaxKind,
  left: Known | undefined,
  foldRight: () => Known | undefined,
): Known | undefined {
  if (isShortCircuit(operator)) return shortCircuit(operator, left, foldRight);
  const right = left && foldRight();
  if (!left || !right) return undefined;
  const [a, b] = [left, right].map((side) => (side.kind === "primitive" ? side.value : undefined));
  const onNumbers = ORDERINGS.get(operator) ?? ARITHMETIC.get(operator);
  const value =
    onNumbers && typeof a === "number" && typeof b === "number"
      ? onNumbers(a, b)
      : EQUALITIES.get(operator)?.(left, right);
  return value === undefined ? undefined : primitive(value);
}
