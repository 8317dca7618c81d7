// The differences between letters that a search does not make.
import anyAscii from 'any-ascii';
import traditionalPairs from 'opencc-js/dict/TSCharacters';

// OpenCC leaves these to its tables of regional usage.
const REGIONAL_PAIRS = '著 着|衞 卫|妳 你|薴 苎';

const SIMPLIFIED = new Map(
  `${traditionalPairs}|${REGIONAL_PAIRS}`.split('|').map((pair) => pair.split(' ', 2) as [string, string]),
);
const TRADITIONAL = [...SIMPLIFIED.keys()].join('');

// Accents, Hebrew and Arabic vowel points, and the selectors of a glyph's variant.
const MARKS = String.raw`\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f`;
const DROPPED = new RegExp(String.raw`[^\p{L}\p{N}\p{M}\p{Emoji_Presentation}.+#]|[${MARKS}]`, 'gu');
const RESPELLED = new RegExp(String.raw`[[\p{sc=Latin}--\p{ASCII}]${TRADITIONAL}]`, 'gv');
const DECORATED = new RegExp(
  String.raw`[\u00c0-\u024f\u0386-\u0390\u03aa-\u03b0\u03ca-\u03ce\u0400-\u040f\u0419\u0439\u0450-\u045f\u1e00-\u1fff\uff01-\uff5e\uff66-\uff9f${TRADITIONAL}]`,
  'gu',
);

/** A word at normal width, without accents or strokes, and in simplified characters: Łódź is Lodz, 連 is 连. */
export const plainLetters = (word: string): string =>
  word
    .normalize('NFKD')
    .replace(DROPPED, '')
    .normalize('NFC')
    .replace(RESPELLED, (letter) => SIMPLIFIED.get(letter) ?? anyAscii(letter).replace(/\W/g, ''));

const inPlace = new Map<string, string>();

/** The same for a whole text, at the same length, so that a place in one is a place in the other: ß is one s. */
export const plainLettersInPlace = (text: string): string =>
  text.replace(DECORATED, (letter) => {
    let plain = inPlace.get(letter);
    if (plain === undefined) {
      plain = (plainLetters(letter) || letter).slice(0, letter.length).padEnd(letter.length);
      inPlace.set(letter, plain);
    }
    return plain;
  });

/** A pattern that finds these plain letters in what `plainLettersInPlace` gives. */
export const patternOf = (letters: string): string =>
  letters
    .replace(/[.+]/g, '\\$&')
    .replace(/ss|ae|oe|th/g, '$&?')
    .replace(/^dotnet$/, '(?:dot|\\.)net')
    .replace(/[\u3040-\u30ff\uac00-\ud7a3]/g, (letter) => `(?:${letter}|${letter.normalize('NFD')})`);
