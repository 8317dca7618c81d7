// Which language each file of a pages' folder is in.
import { toLocale, type Locale } from '../../../platform/i18n.js';
import { LANGUAGE_FOLDER, LANGUAGE_SUFFIX, slugOf } from '../../documents/store/index.js';
import { groupBy } from '../../documents/manual/index.js';

export type Sorted = { path: string; locale: Locale } | { why: 'no_language' | 'other_language' };

const ANY_MARK = /^([a-z]{2}(?:[-_][a-z]{2,4})*)\/|(?<=[^/])\.([a-z]{2}(?:[-_][a-z]{2,4})*)(?=\.\w+$)/i;
const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

const markOf = (name: string): string | undefined =>
  LANGUAGE_FOLDER.exec(name)?.[1] ?? LANGUAGE_SUFFIX.exec(name)?.[1];
const unmarked = (name: string): string =>
  name.replace(LANGUAGE_FOLDER.test(name) ? LANGUAGE_FOLDER : LANGUAGE_SUFFIX, '').normalize('NFC');

/** Beside English files of the same names, those that name no language are the Chinese ones. */
export function impliedLocale(names: string[]): Locale | undefined {
  const byLocale = groupBy(names, (name) => toLocale(markOf(name)));
  const english = new Set(byLocale.get('en')?.map(unmarked));
  const twins = (byLocale.get(undefined) ?? []).filter(
    (name) => english.has(name) && !/^readme\./i.test(name),
  );
  return !byLocale.has('zh') && twins.length > 0 && twins.length >= english.size / 2 ? 'zh' : undefined;
}

/** A page's language is its top folder (zh/, zh-CN/), or else the end of its name (setup.zh.md), or else `plain`. */
export function sortByLanguage(names: string[], plain: Locale): (name: string) => Sorted {
  // Beside en/ lie a README about the docs, and fr/. With no en/, what lies beside zh/ is the English text.
  const hasOwnFolder = names.some((name) => toLocale(LANGUAGE_FOLDER.exec(name)?.[1]) === plain);
  const isTraditional = (name: string): boolean => /^zh.*(hant|tw|hk)/i.test(markOf(name) ?? '');
  const hasSimplified = names.some((name) => toLocale(markOf(name)) === 'zh' && !isTraditional(name));

  // `ts/` and `os/` are names of languages too, so a folder counts as one only if it repeats the other pages.
  const ours = new Set(names.map((name) => slugOf(unmarked(name))));
  const repeats = (name: string): boolean => ours.has(slugOf(name.replace(ANY_MARK, '')));
  const marks = groupBy(names, (name) =>
    markOf(name) ? undefined : ANY_MARK.exec(name)?.slice(1).find(Boolean),
  );
  const foreign = new Set(
    [...marks].flatMap(([mark, held]) => {
      const twins = held.filter(
        (name) => repeats(name) && (name.includes(`.${mark}.`) || !/^[^/]+\/(index|readme)\./i.test(name)),
      );
      return mark && languageNames.of(mark.slice(0, 2)) && twins.length >= held.length / 2 ? held : [];
    }),
  );

  return (name) => {
    if (foreign.has(name) || (hasSimplified && isTraditional(name))) return { why: 'other_language' };
    if (hasOwnFolder && !LANGUAGE_FOLDER.test(name)) return { why: 'no_language' };
    return { path: unmarked(name), locale: toLocale(markOf(name)) ?? plain };
  };
}

/** Of a text's letters, Chinese characters weigh as much as a word. */
export function isMostlyChinese(texts: string[]): boolean {
  const isChinese = (text: string): boolean =>
    (text.match(/\p{Script=Han}/gu)?.length ?? 0) * 20 > text.length;
  return texts.filter(isChinese).length > texts.length / 2;
}
