// One word is written joined, hyphenated or apart: wifi and Wi-Fi, login and "log in", nodejs and Node.js.
import type { Need, Query } from './query.js';
import { inflectionsOf, languagesOf } from './stems.js';
import { wordsOf, type Word } from './words.js';

// A longer query has enough other words to be matched in part.
const MOST_WORDS = 12;
const PLAIN = /^[a-z\d]{1,24}$/;
const PARTICLES = /^(?:in|on|by)$/;

const isPlain = ({ spelling }: Word): boolean => PLAIN.test(spelling) && /[a-z]/.test(spelling);

/** Most sentences hold "not able" or "in put" by chance, and not as a way to write notable or input. */
const meetByChance = (halves: Word[]): boolean =>
  halves.some(
    ({ stop, spelling }, at) => /^not?$/.test(spelling) || (stop && !(at > 0 && PARTICLES.test(spelling))),
  );

/** A single letter opens many compounds, such as e-mail, and closes only short ones, such as USB-C. */
const halvesOf = (word: string): Word[][] =>
  Array.from(word.slice(1).replace(/(?<=....)[a-z]$/, ''), (_, at) =>
    wordsOf(`${word.slice(0, at + 1)} ${word.slice(at + 1)}`),
  );

/** Each run of two or three words, joined. */
function joinsOf(words: Word[]): { joined: Word; run: Word[] }[] {
  const runs = words.flatMap((_, at) => [2, 3].map((length) => words.slice(at, at + length)));
  return runs
    .filter((run) => run.length > 1 && run.every(({ spelling }) => PLAIN.test(spelling)))
    .flatMap((run) =>
      wordsOf(run.map(({ spelling }) => spelling).join('')).map((joined) => ({ joined, run })),
    )
    .filter(({ joined }) => isPlain(joined));
}

/** The query with the other ways to write its words. `loosely` adds those that may be chance, such as "to do". */
export function withCompounds(query: Query, { loosely = false } = {}): Query {
  const isLong = query.words.length > MOST_WORDS;
  if (isLong && languagesOf(query.words).length === 0) return query;
  const joins = isLong ? [] : joinsOf(query.words);
  const inflected = ({ stem }: Need): Word[][] => {
    const word = query.words.find((each) => each.stem === stem);
    return word ? inflectionsOf(word).map((form) => [form]) : [];
  };
  const compoundsOf = ({ spelling, stem }: Need): Word[][] => [
    ...joins.filter(({ run }) => run.some((word) => word.stem === stem)).map(({ joined }) => [joined]),
    ...(/^[a-z][a-z\d]{1,23}$/.test(spelling) ? halvesOf(spelling) : []).filter(
      (halves) => loosely || !meetByChance(halves),
    ),
  ];
  const needs = query.needs.map((need) =>
    need.quoted ? need : { ...need, compounds: [...(isLong ? [] : compoundsOf(need)), ...inflected(need)] },
  );
  return { ...query, needs };
}
