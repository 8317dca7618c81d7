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

const lexemesOf = ({ spelling, stem, parts, pair }: Word): Set<string> =>
  new Set(pair ? [spelling, pair] : [spelling, stem, ...parts]);

/**
 * The text of a tsvector. Stems serve words, spellings serve prefixes and phrases. Positions wrap around
 * instead of stopping at the ceiling, so a phrase is found at the end of a long text too.
 */
export function vectorOf(title: Word[], body: Word[]): string {
  const places = new Map<string, string[]>();
  let bytes = 0;

  function add(lexeme: string, place?: string): void {
    if (bytes > MOST_BYTES) return;
    let list = places.get(lexeme);
    if (!list) {
      places.set(lexeme, (list = []));
      bytes += Buffer.byteLength(lexeme) + 3;
    }
    if (place === undefined || list.length === POSITIONS_PER_LEXEME) return;
    list.push(place);
    bytes += 2;
  }

  const words = [...title, ...body];
  if (words.some((word) => word.ideograph)) add(SCRIPT_MARKS.ideographic);
  if (words.some((word) => !word.ideograph)) add(SCRIPT_MARKS.alphabetic);
  for (const [index, word] of words.entries()) {
    const inTitle = index < title.length;
    // The gap after the title keeps a phrase from running on into the body.
    const place = inTitle ? `${(index % POSITIONS) + 1}A` : `${((index + 1) % POSITIONS) + 1}`;
    if (word.option) add(OPTION_MARK + word.spelling);
    for (const lexeme of lexemesOf(word)) {
      add(lexeme, place);
      if (inTitle && !word.stop) add(TITLE_MARK + lexeme);
    }
  }
  return Array.from(
    places,
    ([lexeme, list]) => `'${lexeme}'${list.length > 0 ? ':' : ''}${list.join()}`,
  ).join(' ');
}

export const distinctTerms = (words: Word[]): number => new Set(termsOf(words)).size;
