// What a name looks like to a reader, whichever letters it is made of.

const ALIKE: Record<string, string> = {
  ...{ i: 'l', 1: 'l', '|': 'l', '!': 'l', 0: 'o', 3: 'e', 4: 'a', '@': 'a', 5: 's', $: 's', 7: 't' },
  ...{ rn: 'm', vv: 'w', 員: '员', 團: '团', 隊: '队', 統: '统', 長: '长', 営: '营', 營: '营', 運: '运' },
};
const ANY_ALIKE = new RegExp(
  `rn|vv|[${Object.keys(ALIKE)
    .filter((key) => key.length === 1)
    .join('')}]`,
  'g',
);

/** Of plain letters: those that are taken for each other become one. */
export const blurred = (text: string): string =>
  text
    .toLowerCase()
    .replace(ANY_ALIKE, (letters) => ALIKE[letters] ?? letters)
    .replace(/[^\p{L}\p{N}]/gu, '');

/**
 * The name's words in plain letters, read in two ways: by the letters' shapes, where `Ѕtаff` in Cyrillic is Staff,
 * and by their sounds, where `Админ` is Admin. Chinese characters stay, as many names sound alike.
 */
export async function readingsOf(name: string): Promise<string[][]> {
  const [{ default: unhomoglyph }, { default: anyAscii }] = await Promise.all([
    import('unhomoglyph'),
    import('any-ascii'),
  ]);
  const bySound = (letter: string): string => (/\p{Script=Han}/u.test(letter) ? letter : anyAscii(letter));
  // Unicode's table takes a small capital M for a turned w.
  const byShape = (letter: string): string =>
    [...unhomoglyph(letter).replace('ʍ', 'm')].map(bySound).join('');
  const bare = name.normalize('NFKD').replace(/[\p{M}\p{DI}]/gu, '');
  return [byShape, bySound].map((read) =>
    bare
      .replace(/\P{ASCII}/gu, read)
      .split(/[^\p{L}\p{N}|!@$]+|(?<=[a-z])(?=[A-Z])/u)
      .filter(Boolean),
  );
}

/** Two names that share one of these can be mistaken for each other. */
export const looksOf = async (name: string): Promise<string[]> =>
  [...new Set((await readingsOf(name)).map((words) => blurred(words.join(''))))].filter(Boolean);
