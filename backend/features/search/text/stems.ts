// Every word has its English stem. A text in another of the site's languages also gets that language's stems,
// under a mark of their own, so that German rules never make "corner" a form of the English "corn".
import { LRUCache } from 'lru-cache';
import { OFFERED_LOCALES } from '../../../platform/i18n.js';
import { plainLetters } from './letters.js';
import { STOP_WORDS } from './stop-words.js';
import type { Word } from './words.js';

// Those for which the libraries have both a stemmer and stop words.
const KNOWN = 'ar bg da de el es fi fr ga hu hy id it lt nb ne nl no pt ro ru sr sv ta tr uk'.split(' ');
// A report often opens in its writer's language, and goes on with a log in English.
const OPENING_WORDS = 40;
const WORDS_PER_STOP_WORD = 20;

interface Language {
  mark: string;
  stopWords: Set<string>;
  stem: (written: string) => string;
}

async function load(tag: string): Promise<Language> {
  const name = new Intl.DisplayNames('en', { type: 'language' }).of(tag)?.split(' ')[0]?.toLowerCase() ?? tag;
  const { stemmer } = (await import(`@orama/stemmers/${name}`)) as { stemmer: (word: string) => string };
  const { stopwords } = (await import(`@orama/stopwords/${name}`)) as { stopwords: string[] };
  const stems = new LRUCache<string, string>({
    max: 20_000,
    memoMethod: (written) => plainLetters(stemmer(written)).replaceAll('ς', 'σ'),
  });
  return {
    mark: `#${tag}:`,
    stopWords: new Set(stopwords.filter((word) => word.length > 1 && !STOP_WORDS.has(word))),
    stem: (written) => stems.memo(written),
  };
}

const tags = KNOWN.filter((tag) => OFFERED_LOCALES.some((locale) => locale.split('-')[0] === tag));
const languages = await Promise.all(tags.map(load));

/** Stored texts are indexed again when the site gains or loses one of these languages. */
export const STEMS_VERSIONS = tags.map((tag) => parseInt(tag, 36));

function isIn({ stopWords }: Language, words: Word[]): boolean {
  let [own, english] = [0, 0];
  for (const { written, stop, spaced } of words) {
    if (stop) english++;
    else if (spaced && stopWords.has(written)) own++;
  }
  return own > english && own * WORDS_PER_STOP_WORD >= words.length;
}

/** Told by the small words, such as "der" and "nicht" against "the" and "is". */
export const languagesOf = (words: Word[]): Language[] =>
  languages.filter((language) => isIn(language, words.slice(0, OPENING_WORDS)) || isIn(language, words));

const isStemmed = ({ ideograph, stop, written }: Word): boolean =>
  !ideograph && !stop && /^[\p{L}\p{M}]{3,40}$/u.test(written);

/** With such letters as ä or ж, it is not English wherever it stands. */
const isForeign = ({ written, ideograph }: Word): boolean => !ideograph && /\P{ASCII}/u.test(written);

/** A word's marked stems, in a text of these languages. */
export function stemsOf(word: Word, ofText = languages): string[] {
  const among = isForeign(word) ? languages : ofText;
  return among.length > 0 && isStemmed(word) ? among.map(({ mark, stem }) => mark + stem(word.written)) : [];
}

export const withoutMark = (stem: string): string => stem.replace(/^#\w+:/, '');

/** The terms under which other forms of a word are indexed. `Häuser` also finds a "Haus" that stands alone. */
export function inflectionsOf(word: Word): Word[] {
  const marked = stemsOf(word);
  const bare = isForeign(word) ? marked.map(withoutMark).filter((stem) => stem.length > 2) : [];
  return [...new Set([...marked, ...bare])]
    .filter((stem) => stem !== word.stem)
    .map((stem) => ({ ...word, stem, spelling: withoutMark(stem) }));
}
