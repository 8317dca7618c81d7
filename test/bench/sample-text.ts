/** Seeded text whose words are about as unevenly common as those of real reports. */
export function sampleText(seed: number) {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const syllables = [...'bdfgklmnprstvz'].flatMap((consonant) =>
    [...'aiou'].map((vowel) => consonant + vowel),
  );
  const wordAt = (rank: number) =>
    [1, 56, 56 ** 2].map((place) => syllables[Math.floor(rank / place) % 56]).join('');
  const word = () => wordAt(Math.floor(30_000 ** random()));
  const words = (count: number) => Array.from({ length: count }, word).join(' ');

  return {
    random,
    words,
    post: () => ({
      kind: ['bug', 'bug', 'feature', 'question', 'discussion'][Math.floor(random() * 5)],
      title: words(8),
      body: `${words(40)}.\n\n- ${words(10)}\n- \`${word()}\` ${words(9)}\n\n${words(30)}.`,
      tags: [`area-${Math.floor(20 ** random())}`],
    }),
    comment: () => `${words(25)}. **${word()}** ${words(14)}.`,
  };
}
