import { expect, it } from "vitest";
import { monthIn } from "./months.js";

it.each([
  ["Sept 30", 9],
  ["2 okt", 10],
  ["5. Mär.", 3],
  ["mar. 6 oct.", 10],
  ["miércoles, 7 de octubre de 2026", 10],
  ["среда, 7 октября 2026", 10],
  ["7 EKİM 2026", 10],
  ["czwartek, 5 listopada 2026", 11],
  ["ponedjeljak, 5. listopada 2026", 10],
  ["5 listopada 2026", undefined],
  ["5 Hydref 2026", undefined],
  ["5", undefined],
])("the month of %j is %s", (date, month) => expect(monthIn(date)).toBe(month));

it("reads every English month, in full or cut short", () => {
  const names = "January February March April May June July August September October November December";
  for (const [index, name] of names.split(" ").entries()) {
    expect([monthIn(name), monthIn(name.slice(0, 3))]).toEqual([index + 1, index + 1]);
  }
});
