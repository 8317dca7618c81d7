// Which language each file of a pages' folder is in.
import { LOCALES, type Locale } from '../../../platform/i18n.js';
import { LANGUAGE_FOLDER, LANGUAGE_SUFFIX, slugOf } from '../../documents/store/index.js';
import { groupBy, languageOf } from '../../documents/manual/index.js';

export type Sorted = { path: string; locale: Locale; inFolder: boolean } | { why: 'no_language' };

const TAG = '[a-z]{2,3}(?:[-_][a-z\\d]{2,8})*';
const ANY_FOLDER = new RegExp(`^(${TAG})/`, 'i');
const ANY_SUFFIX = new RegExp(`(?<=[^/])\\.(${TAG})(?=\\.\\w+$)`, 'i');

interface Mark {
  locale: Locale;
  /** The name without it. */
  path: string;
  inFolder: boolean;
  /** No folder of pages is called so. */
  isSure: boolean;
}

/** What in a name could be a language: its top folder (zh-CN/), and its end (setup.zh.md). */
function marksOf(name: string): Mark[] {
  return [LANGUAGE_FOLDER, LANGUAGE_SUFFIX, ANY_FOLDER, ANY_SUFFIX].flatMap((pattern, at) => {
    const locale = languageOf(pattern.exec(name)?.[1]);
    return locale
      ? { locale, path: name.replace(pattern, '').normalize('NFC'), inFolder: at % 2 === 0, isSure: at < 2 }
      : [];
  });
}

/** The name as it is and, after it, without each thing that could be its language. */
export const withoutLanguage = (name: string): string[] => [name, ...marksOf(name).map(({ path }) => path)];

export const languageFolderOf = (name: string): Locale | undefined =>
  marksOf(name).find(({ inFolder }) => inFolder)?.locale;

/** Beside English files of the same names, those that name no language are the Chinese ones. */
export function impliedLocale(names: string[]): Locale | undefined {
  const sure = (name: string): Mark | undefined => marksOf(name).find(({ isSure }) => isSure);
  const byLocale = groupBy(names, (name) => sure(name)?.locale.slice(0, 2));
  const english = new Set(byLocale.get('en')?.map((name) => sure(name)?.path));
  const twins = (byLocale.get(undefined) ?? []).filter(
    (name) => english.has(name) && !/^readme\./i.test(name),
  );
  return !byLocale.has('zh') && twins.length > 0 && twins.length >= english.size / 2 ? 'zh' : undefined;
}

/** `os/` and `it/` are names of languages too, so a folder counts as one only if it repeats the other pages. */
function repeatingLanguages(names: string[], isKnown: (mark: Mark) => boolean): Locale[] {
  const ours = new Set(names.map((name) => slugOf(marksOf(name).find(isKnown)?.path ?? name)));
  const doubtful = names.flatMap((name) => (marksOf(name).some(isKnown) ? [] : marksOf(name)));
  const repeats = ({ path, inFolder }: Mark): boolean =>
    ours.has(slugOf(path)) && !(inFolder && /^(index|readme)\./i.test(path));
  return [...groupBy(doubtful, ({ locale }) => locale)]
    .filter(([locale]) => Intl.DateTimeFormat.supportedLocalesOf(locale).length > 0)
    .flatMap(([locale, held]) => (held.filter(repeats).length >= held.length / 2 ? locale : []));
}

/** A page's language is its top folder, or else the end of its name, or else `plain`. The settings name the `declared`. */
export function sortByLanguage(
  names: string[],
  plain: Locale,
  declared: Locale[] = [],
): (name: string) => Sorted {
  // Beside en/ lies a README about the docs. With no en/, what lies beside zh/ is the English text.
  const hasOwnFolder = names.some((name) => languageFolderOf(name) === plain);
  const known = new Set([plain, ...declared, ...(hasOwnFolder ? LOCALES : [])]);
  const isKnown = ({ isSure, locale }: Mark): boolean => isSure || known.has(locale);
  for (const locale of repeatingLanguages(names, isKnown)) known.add(locale);

  return (name) => {
    const marks = marksOf(name).filter(isKnown);
    const mark = marks.find(({ inFolder }) => inFolder) ?? marks[0];
    if (hasOwnFolder && !mark?.inFolder) return { why: 'no_language' };
    return {
      path: mark?.path ?? name.normalize('NFC'),
      locale: mark?.locale ?? plain,
      inFolder: mark?.inFolder ?? false,
    };
  };
}

/** Of a text's letters, Chinese characters weigh as much as a word. Japanese has them too, among its kana. */
export function ideographicLanguageOf(texts: string[]): Locale | undefined {
  const isMostly = (letters: RegExp): boolean =>
    texts.filter((text) => (text.match(letters)?.length ?? 0) * 20 > text.length).length > texts.length / 2;
  if (isMostly(/[\p{Script=Hiragana}\p{Script=Katakana}]/gu)) return 'ja';
  return isMostly(/\p{Script=Han}/gu) ? 'zh' : undefined;
}
