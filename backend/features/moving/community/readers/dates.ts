import { DateTime, FixedOffsetZone, Info, type Zone } from 'luxon';
import { type ReadOptions, Unreadable } from '../records.js';
import { monthNamed } from './months.js';

const NUMERIC = /^(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d)\b/;
/** Hours ahead of UTC. Some names are used in several parts of the world. */
const ZONES: Record<string, number[]> = {
  ...{ Z: [0], UT: [0], UTC: [0], GMT: [0], WET: [0], WEST: [1], BST: [1], CET: [1], CEST: [2] },
  ...{
    MEZ: [1],
    MESZ: [2],
    EET: [2],
    EEST: [3],
    MSK: [3],
    SAST: [2],
    HKT: [8],
    SGT: [8],
    JST: [9],
    KST: [9],
  },
  ...{ AWST: [8], ACST: [9.5], ACDT: [10.5], AEST: [10], AEDT: [11], NZST: [12], NZDT: [13], BRT: [-3] },
  ...{ EST: [-5], EDT: [-4], CDT: [-5], MST: [-7], MDT: [-6], PST: [-8], PDT: [-7], AKST: [-9], AKDT: [-8] },
  ...{ HST: [-10], ADT: [-3], AST: [-4, 3], CST: [-6, 8], IST: [5.5, 1, 2] },
};
const HALF = String.raw`[ap]\.? ?m\b\.?|[上下]午|午[前後]|오[전후]|vorm\.|nachm\.`;
const AFTERNOON = /^(?:p|下午|午後|오후|nachm)/i;
const TIME = new RegExp(
  String.raw`(?:(?<=\d)T|\b(?:at|um) |à )?(?<before>${HALF})? ?(?<!\d)(?<hours>\d{1,2}):(?<minute>\d\d)` +
    String.raw`(?::(?<second>\d\d)(?:[.,](?<fraction>\d{1,9}))?)?(?: Uhr)? ?(?<after>${HALF})? ?` +
    String.raw`(?:\(?(?<name>${Object.keys(ZONES).join('|')})\b)? ?(?:(?<ahead>[+-]\d\d?):?(?<minutes>\d\d)?)?\)?` +
    String.raw`(?: ?\[?(?<place>[a-z]+/[a-z_/-]+)\]?)?(?: \([^()]+\)| [a-z]{3,4}$(?<=\d{4} \w+))?`,
  'i',
);
const DAY_FORMATS = ['y M d', 'd MMM yy', 'MMM d yy', 'yyyy MMM d', 'yyyyMMdd'];
const YEARLESS_FORMATS = ['MMM d', 'd MMM', 'M d', 'd M'];
const SPREADSHEET_EPOCH = { year: 1899, month: 12, day: 30 };

/** Reads a date as exports and spreadsheets spell it. An empty one is no date. */
export function readDate(written: string | null | undefined, options: ReadOptions): Date | undefined {
  const text = written?.normalize('NFKC').replaceAll('\u2212', '-').trim();
  if (!text) return undefined;
  const date = text.length > 100 ? undefined : (fromNumber(text, options) ?? fromWords(text, options));
  if (!date?.isValid || date.year < 1970 || date.year > 9999)
    throw new Unreadable('bad_date', { value: text.slice(0, 60) });
  return date.toJSDate();
}

/** Whether day or month comes first, where this date can only be read one way. */
export function orderShownBy(text: string): ReadOptions['dateOrder'] {
  const [, first, separator, second] = NUMERIC.exec(text.trim()) ?? [];
  if (Number(second) > 12) return 'mdy';
  return Number(first) > 12 || separator === '.' ? 'dmy' : undefined;
}

// Days as a spreadsheet counts them, or Unix time in seconds or milliseconds.
function fromNumber(text: string, { timezone: zone }: ReadOptions): DateTime | undefined {
  if (/^\d{5}(?:[.,]\d+)?$/.test(text)) {
    const seconds = Math.round(Number(text.replace(',', '.')) * 86_400);
    const clock = DateTime.fromObject(SPREADSHEET_EPOCH, { zone: 'utc' }).plus({ seconds });
    return clock.setZone(zone, { keepLocalTime: true });
  }
  if (/^\d{9,10}$/.test(text)) return DateTime.fromSeconds(Number(text));
  return /^\d{12,13}$/.test(text) ? DateTime.fromMillis(Number(text)) : undefined;
}

function fromWords(text: string, options: ReadOptions): DateTime | undefined {
  const time = TIME.exec(text)?.groups ?? {};
  const { before, hours = '0', minute = '0', second = '0', fraction = '0', after = before } = time;
  const day = dayOf(text.replace(TIME, ' ').trim(), options);
  if (!day) return undefined;
  const hour = after ? (Number(hours) % 12) + (AFTERNOON.test(after) ? 12 : 0) : Number(hours);
  const millisecond = Number(fraction.padEnd(3, '0').slice(0, 3));
  const clock = { ...day.toObject(), hour, minute: +minute, second: +second, millisecond };
  const local = DateTime.fromObject(clock, { zone: options.timezone });
  return DateTime.fromObject(clock, { zone: zoneOf(time, local) });
}

function zoneOf(
  { name, ahead, minutes, place }: Partial<Record<string, string>>,
  local: DateTime,
): Zone | string {
  if (ahead) return `UTC${ahead}:${minutes ?? '00'}`;
  if (!name) return place ?? local.zone;
  const offsets = (ZONES[name.toUpperCase()] ?? []).map((hours) => hours * 60);
  const offset = offsets.length === 1 ? offsets[0] : offsets.find((each) => each === local.offset);
  if (offset === undefined) throw new Unreadable('ambiguous_zone', { name });
  return FixedOffsetZone.instance(offset);
}

const inEnglish = (month: number | undefined): string | undefined =>
  month ? Info.months('short', { locale: 'en-US' })[month - 1] : undefined;

const dayIn = (words: string, format: string): DateTime =>
  DateTime.fromFormat(words, format, { locale: 'en-US', zone: 'utc' });

function dayOf(text: string, { dateOrder }: ReadOptions): DateTime | undefined {
  const [numeric, first, , second] = NUMERIC.exec(text) ?? [];
  const order = orderShownBy(text) ?? dateOrder;
  if (numeric && !order && Number(first) !== Number(second))
    throw new Unreadable('ambiguous_date', { value: text });
  const words = text
    .replace(
      /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th|er)\b| (?:de|of)(?= )|(?:星期|周)./gi,
      '',
    )
    // Jira writes 12/10月/23 in Japanese and Korean, with the day first.
    .replace(/(?<=\/)(\d\d?)[月월](?=\/)/, (written, month: string) => inEnglish(Number(month)) ?? written)
    .replace(/\p{L}{2,}/gu, (word) => inEnglish(monthNamed(word)) ?? word)
    .replace(/[\s/.,年月日년월일-]+/g, ' ')
    .trim();
  const formats = numeric ? [order === 'mdy' ? 'M d yy' : 'd M yy'] : DAY_FORMATS;
  for (const format of formats) {
    const day = dayIn(words, format);
    if (day.isValid) return day;
  }
  // Tried in a leap year, so that Feb 29 is a day too.
  if (YEARLESS_FORMATS.some((format) => dayIn(`${words} 2000`, `${format} y`).isValid))
    throw new Unreadable('no_year', { value: text });
  return undefined;
}
