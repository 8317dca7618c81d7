import { Info } from 'luxon';

// The languages of Jira and of spreadsheets.
const LANGUAGES = 'en de fr es pt it nl sv da nb fi pl cs sk hu ro tr ru uk zh'.split(' ');

const plain = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/[\p{M}.]/gu, '')
    .toLowerCase();

let names: [string, number][] | undefined;

function namesIn(locale: string): [string, number][] {
  const lists = [Info.months('long', { locale }), Info.monthsFormat('long', { locale })];
  return lists.flatMap((list) => list.map((name, index): [string, number] => [plain(name), index + 1]));
}

/** The number of the month that a word names or begins: October, Sept, Okt., 十月. */
export function monthNamed(word: string): number | undefined {
  names ??= [['mrz', 3], ...LANGUAGES.flatMap(namesIn)];
  const start = plain(word);
  const fitting = names.filter(([name]) => name === start || (start.length > 2 && name.startsWith(start)));
  // English comes first: "mar" also begins the Finnish November.
  const english = Info.months('short', { locale: 'en-US' }).findIndex((name) => plain(name) === start) + 1;
  const months = new Set(english ? [english] : fitting.map(([, month]) => month));
  return months.size === 1 ? [...months][0] : undefined;
}
