import { slug } from '../../../core/index.js';

const LONGEST = 44;

/** The slug nearest to a name of the old site that nothing here has. What is here is never taken for the same thing. */
export async function freeSlug(
  name: string,
  fallback: string,
  isTaken: (slug: string) => Promise<boolean>,
): Promise<string> {
  const { default: anyAscii } = await import('any-ascii');
  const words = name.replace(/[^\p{ASCII}\p{Script=Han}]/gu, anyAscii).match(/[\w\p{Script=Han}]+/gu) ?? [];
  const stem = slug.safeParse([...words.join('-')].slice(0, LONGEST).join('')).data ?? fallback;
  let free = stem;
  for (let number = 2; await isTaken(free); number++) free = `${stem}-${number}`;
  return free;
}
