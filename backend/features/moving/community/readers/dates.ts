import { DateTime } from 'luxon';
import { type ReadOptions, Unreadable } from '../records.js';

const NUMERIC = /^(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d)\b/;
const TIME =
  /(?:[\sT,]|at ){0,5}(上午|下午)? ?(?<!\d)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([ap]m)? ?(Z|UTC|GMT)? ?([+-]\d\d:?(?:\d\d)?)?$/i;
const DAY_FORMATS = ['y M d', 'd MMM yy', 'd MMMM yy', 'MMM d yy', 'MMMM d yy', 'yyyyMMdd'];
const SPREADSHEET_EPOCH = { year: 1899, month: 12, day: 30 };

/** Reads a date as exports and spreadsheets spell it. An empty one is no date. */
export function readDate(written: string | null | undefined, options: ReadOptions): Date | undefined {
  const text = written?.normalize('NFKC').trim();
  if (!text) return undefined;
  const date = text.length > 60 ? undefined : (fromNumber(text, options) ?? fromWords(text, options));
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
  const time = TIME.exec(text);
  const [, chineseHalf, hours = '0', minute = '0', second = '0', fraction = '0', half, utc, offset] =
    time ?? [];
  const zone = offset ? `UTC${offset.replace(/(?<=\d\d)(?=\d\d)/, ':')}` : utc ? 'utc' : options.timezone;
  const day = dayOf(text.slice(0, time?.index), options);
  if (!day) return undefined;
  const isAfternoon = chineseHalf === '下午' || half?.toLowerCase() === 'pm';
  const hour = (chineseHalf ?? half) ? (Number(hours) % 12) + (isAfternoon ? 12 : 0) : Number(hours);
  const millisecond = Number(fraction.padEnd(3, '0').slice(0, 3));
  return DateTime.fromObject(
    { ...day.toObject(), hour, minute: +minute, second: +second, millisecond },
    { zone },
  );
}

function dayOf(text: string, { dateOrder }: ReadOptions): DateTime | undefined {
  const [numeric, first, , second] = NUMERIC.exec(text) ?? [];
  const order = orderShownBy(text) ?? dateOrder;
  if (numeric && !order && Number(first) !== Number(second))
    throw new Unreadable('ambiguous_date', { value: text });
  const words = text
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b/gi, '')
    .replace(/[\s/.,年月日-]+/g, ' ')
    .trim();
  const formats = numeric ? [order === 'mdy' ? 'M d yy' : 'd M yy'] : DAY_FORMATS;
  for (const format of formats) {
    const day = DateTime.fromFormat(words, format, { locale: 'en-US', zone: 'utc' });
    if (day.isValid) return day;
  }
  return undefined;
}
