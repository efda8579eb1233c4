import { DateTime, type Zone } from "luxon";
import { InputError } from "../model/errors.js";
import { monthIn } from "../model/months.js";
import { shorten } from "../model/wording.js";

const LONGEST_TIME = 100;
const CLOCK =
  /^(?<day>.+?)(?:t|,? (?:at )?)(?<hour>\d\d?)(?<rest>:\d\d(?::\d\d(?:[.,]\d+)?)?)(?: ?(?<half>[ap])\.? ?m\.?)? ?(?<offset>z|(?:utc|gmt) ?(?:[+-][\d:]+)?|[+-][\d:]+)?$/;

type Day = [year: string, month: string, day: string];

function refuse(text: string, where: string, why: string): never {
  throw new InputError(
    `${where}: "${shorten(text, 60)}" ${why}. Write it like 2026-10-05 21:14, or 2026-10-05T21:14+02:00 with its offset. If an LMS wrote it, download the file in English.`,
  );
}

/** "Monday, 5 October 2026", "Oct 5, 2026", "Mittwoch, 7. Oktober 2026" or "2026年 10月 7日". */
function dayInWords(text: string): Day | undefined {
  // A date that puts "afternoon" before the hour is left unread, since it would be 12 hours early.
  const [, ...inChineseOrder] = /^(\d{4})年 ?(\d\d?)月 ?(\d\d?)日[^\d午晚]*$/.exec(text) ?? [];
  if (inChineseOrder.length > 0) return inChineseOrder as Day;
  const month = monthIn(text);
  const [first, second, ...more] = text.match(/\d+/g) ?? [];
  if (month === undefined || !first || !second || more.length > 0) return undefined;
  return first.length === 4 ? [first, String(month), second] : [second, String(month), first];
}

/** Every way to read the day. With slashes, some countries put the day first and some the month. */
function readingsOf(text: string): Day[] {
  const [, first, mark, second, third] = /^(\d+)([-/.]) ?(\d+)\2 ?(\d+)$/.exec(text) ?? [];
  if (!first || !second || !third) return [dayInWords(text)].filter((day) => day !== undefined);
  if (first.length === 4) return [[first, second, third]];
  const dayFirst: Day = [third, second, first];
  return mark === "." ? [dayFirst] : [dayFirst, [third, first, second]];
}

function isoDay([year, month, day]: Day): string {
  return `${year.length === 2 ? `20${year}` : year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

function isoOffset(offset: string | undefined): string {
  if (offset === undefined) return "";
  const [, sign, hours = "", minutes = "00"] = /([+-])(\d\d?):?(\d\d)?$/.exec(offset) ?? [];
  return sign ? `${sign}${hours.padStart(2, "0")}:${minutes}` : /\d/.test(offset) ? offset : "Z";
}

/** A time as people, spreadsheets and LMSs write it, in ISO 8601. It has an offset only if the text has. */
export function normaliseTime(text: string, where: string): string {
  const plain = text.slice(0, LONGEST_TIME).toLowerCase().replace(/\s+/g, " ").trim();
  const { day, hour, rest = "", half, offset } = CLOCK.exec(plain)?.groups ?? {};
  if (!day || !hour) refuse(text, where, "is not a date with a time of day");
  const hours = half && Number(hour) <= 12 ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : Number(hour);
  const seconds = rest.length === 3 ? ":00" : "";
  const clock = `${String(hours).padStart(2, "0")}${rest.replace(",", ".")}${seconds}${isoOffset(offset)}`;
  const readings = readingsOf(day).map((each) => `${isoDay(each)}T${clock}`);
  const [time, other] = new Set(readings.filter((each) => DateTime.fromISO(each, { zone: "UTC" }).isValid));
  if (time === undefined) refuse(text, where, "is not a date and time that exists");
  if (other !== undefined) refuse(text, where, "could have the day or the month first");
  return time;
}

/** As `normaliseTime`, for a time that a run can do without. Undefined if it cannot be read. */
export function readableTime(text: string | undefined): string | undefined {
  try {
    return text === undefined ? undefined : normaliseTime(text, "");
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function hasOffset(time: string): boolean {
  return /T.*[Z+-]/.test(time);
}

/** The time in `zone`. A time with no offset is read as that zone's local time. */
export function momentOf(time: string, zone: string | Zone | undefined): DateTime<true> {
  return DateTime.fromISO(time, zone === undefined ? { setZone: true } : { zone }) as DateTime<true>;
}

/** Of equal times, the last in the list. Those with no offset are read in `zone`. */
export function latest(times: readonly (string | undefined)[], zone: string = "UTC"): string | undefined {
  const milliseconds = (time: string): number => momentOf(time, zone).toMillis();
  return times
    .filter((time) => time !== undefined)
    .sort((a, b) => milliseconds(a) - milliseconds(b))
    .at(-1);
}

export function isoOf(moment: DateTime<true>): string {
  return moment.toISO({ suppressMilliseconds: true });
}

/** A deadline, with its offset. It is refused if it has none and there is no `zone`. */
export function readDeadline(text: string, zone: string | undefined, where: string): string {
  const time = normaliseTime(text, where);
  if (hasOffset(time) || zone !== undefined) return isoOf(momentOf(time, zone));
  throw new InputError(
    `${where}: "${text}" has no time zone. Put "timeZone" in the policy, such as "Europe/Madrid", or end the time with its offset, such as +02:00.`,
  );
}
