import { only } from "./people.js";

/** Languages whose dates name the month, in the Gregorian calendar. */
const LOCALES =
  "en ar bg ca cs da de el es et eu fi fr gl he hr hu id it lt lv nb nl pl pt ro ru sk sl sv tr uk".split(
    " ",
  );

interface Language {
  months: Map<string, number>;
  weekdays: Set<string>;
}

let languages: Language[] | undefined;

function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.match(/\p{L}{3,}/gu) ?? [];
}

/** Many languages inflect a month's name inside a date, so both forms are collected. */
function languageOf(locale: string): Language {
  const language: Language = { months: new Map(locale === "en" ? [["sept", 9]] : []), weekdays: new Set() };
  for (const length of ["long", "short"] as const) {
    for (const options of [{ month: length }, { month: length, day: "numeric", weekday: length } as const]) {
      const format = new Intl.DateTimeFormat(locale, { ...options, calendar: "gregory", timeZone: "UTC" });
      // The first days of a year's months fall on all seven weekdays.
      for (let month = 1; month <= 12; month++) {
        for (const { type, value } of format.formatToParts(Date.UTC(2026, month - 1, 1))) {
          const [word] = wordsOf(value);
          if (word === undefined) continue;
          if (type === "month") language.months.set(word, month);
          if (type === "weekday") language.weekdays.add(word);
        }
      }
    }
  }
  return language;
}

/**
 * The month that a date names, from 1. Undefined if no known language has the name, or if two disagree on it:
 * "listopada" is November in Polish and October in Croatian. A weekday in the date settles which language it is.
 */
export function monthIn(date: string): number | undefined {
  const words = wordsOf(date);
  const readings = (languages ??= LOCALES.map(languageOf)).flatMap(({ months, weekdays }) => {
    // The weekday comes first, and may look like a month, as "mar." does in French.
    const place = words.findLastIndex((word) => months.has(word));
    const month = months.get(words[place] ?? "");
    const hasWeekday = words.some((word, index) => index !== place && weekdays.has(word));
    return month === undefined ? [] : { month, hasWeekday };
  });
  const best = readings.filter(({ hasWeekday }) => hasWeekday);
  return only([...new Set((best.length > 0 ? best : readings).map(({ month }) => month))]);
}
