import { languagesOf, stemsOf } from './stems.js';
import { termsOf, type Word } from './words.js';

// PostgreSQL's ceilings for a tsvector: positions up to 16,383, 256 of them for a lexeme, 1 MB in all.
const POSITIONS = 16_000;
const POSITIONS_PER_LEXEME = 255;
const MOST_BYTES = 900_000;

/** A title's words are indexed a second time under this mark, so that titles can be searched on their own. */
export const TITLE_MARK = '^';
export const OPTION_MARK = '-';
/** Lexemes that no text can hold. Their counts tell how many posts there are in each kind of script. */
export const SCRIPT_MARKS = { alphabetic: '#alphabetic', ideographic: '#ideographic' };
export const spaceMark = (id: number): string => `#space${id}`;
export const titleLengthMark = (terms: number): string => `#title${terms}`;

/** The columns that every entry of the index has. */
export interface IndexedWords {
  /** The text of a tsvector. Stems serve words, spellings serve prefixes and phrases. */
  terms: string;
  /** For a text with more positions than a tsvector keeps: its words in their order, where phrases are looked for. */
  sequence: string | null;
}

const lexemesOf = ({ spelling, stem, parts, pair, triple }: Word): Set<string> =>
  new Set(pair ? [spelling, pair, triple ?? pair] : [spelling, stem, ...parts]);

export const inOrder = (words: Word[], form: 'spelling' | 'stem'): string =>
  ` ${words.map((word) => word[form]).join(' ')} `;

/** `marks` are further lexemes, without positions. */
export function indexedWords(title: Word[], body: Word[], marks: string[] = []): IndexedWords {
  const places = new Map<string, string[]>();
  const words = [...title, ...body];
  const languages = languagesOf(words);
  let bytes = 0;
  let overflows = words.length >= POSITIONS;

  function add(lexeme: string, place?: string): void {
    if (bytes > MOST_BYTES) return;
    let list = places.get(lexeme);
    if (!list) {
      places.set(lexeme, (list = []));
      bytes += Buffer.byteLength(lexeme) + 3;
    }
    if (place === undefined) return;
    if (list.length === POSITIONS_PER_LEXEME) {
      overflows = true;
      return;
    }
    list.push(place);
    bytes += 2;
  }

  for (const mark of marks) add(mark);
  if (title.length > 0) add(titleLengthMark(distinctTerms(title)));
  if (words.some((word) => word.ideograph)) add(SCRIPT_MARKS.ideographic);
  if (words.some((word) => !word.ideograph)) add(SCRIPT_MARKS.alphabetic);
  for (const [index, word] of words.entries()) {
    const inTitle = index < title.length;
    // The gap after the title keeps a phrase from running on into the body.
    const place = inTitle ? `${(index % POSITIONS) + 1}A` : `${((index + 1) % POSITIONS) + 1}`;
    if (word.option) add(OPTION_MARK + word.spelling);
    for (const lexeme of [...lexemesOf(word), ...stemsOf(word, languages)]) {
      add(lexeme, place);
      if (inTitle && !word.stop) add(TITLE_MARK + lexeme);
    }
  }
  const terms = Array.from(
    places,
    ([lexeme, list]) => `'${lexeme}'${list.length > 0 ? ':' : ''}${list.join()}`,
  );
  const orders = (): string[] =>
    [title, body].flatMap((part) => [inOrder(part, 'spelling'), inOrder(part, 'stem')]);
  return {
    terms: terms.join(' '),
    sequence: overflows || bytes > MOST_BYTES ? [...new Set(orders())].join('\n') : null,
  };
}

export const distinctTerms = (words: Word[]): number => new Set(termsOf(words)).size;
