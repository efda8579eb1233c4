import { seededRandom } from "../../model/seeded-random.js";

const OPERATORS = ["+", "-", "*", "<", "&&", "%", "===", "??"];

/** Functions of random shape, five lines each: what one student wrote and nobody else. */
export function program(seed: number, functions: number = 8): string {
  const random = seededRandom(seed);
  const pick = (count: number): number => Math.floor(random() * count);
  const value = (depth: number): string => {
    if (depth === 0) return ["first", "second.size", "7", '"text"', "first[0]"][pick(5)];
    const [a, b] = [value(depth - 1), value(pick(depth))];
    return [`(${a} ${OPERATORS[pick(OPERATORS.length)]} ${b})`, `call(${a}, ${b})`, `[${a}, ${b}]`][pick(3)];
  };
  return Array.from(
    { length: functions },
    (_, index) =>
      `export function step${index}(first: any, second: any): any {\n  const result = ${value(3)};\n  if (${value(2)}) return ${value(2)};\n  return result;\n}\n`,
  ).join("");
}
