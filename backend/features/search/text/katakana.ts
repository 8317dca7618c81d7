import type { Word } from './words.js';

const LONGEST_DIVIDED = 100;
// The dictionary cuts a word that it does not know into shorter pieces.
const SHORTEST_WORD = 3;

let segmenter: Intl.Segmenter | undefined;

/** Parts サーバーエラー into its two words, so that it also finds サーバーのエラー. */
export function inKatakanaWords(characters: Word[]): Word[] {
  if (characters.length > LONGEST_DIVIDED || !characters.some(({ triple }) => triple)) return characters;
  const text = characters.map(({ spelling }) => (spelling.length === 1 ? spelling : ' ')).join('');
  const pieces = [...(segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' })).segment(text)];
  const isWord = (at: number): boolean => (pieces[at]?.segment.length ?? 0) >= SHORTEST_WORD;
  const starts = new Set(
    pieces
      .filter(({ index }, at) => isWord(at) && isWord(at - 1) && characters[index]?.triple)
      .map(({ index }) => index),
  );
  return characters.map((character, at) => ({
    ...character,
    pair: starts.has(at) ? undefined : character.pair,
    triple: starts.has(at) || starts.has(at - 1) ? undefined : character.triple,
  }));
}
