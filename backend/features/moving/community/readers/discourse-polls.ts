import { fromHtml } from 'hast-util-from-html';
import { selectAll } from 'hast-util-select';
import { toString } from 'hast-util-to-string';
import { z } from 'zod';
import type { ForeignPoll, ReadOptions } from '../records.js';
import { readDate } from './dates.js';
import { count, text } from './json-records.js';

export const DiscoursePoll = z.object({
  title: text,
  type: text,
  status: text,
  results: text,
  close: text,
  voters: count.nullish(),
  options: z.array(z.object({ html: z.string(), votes: count.nullish() })),
});

/** An emoji or a picture leaves its description. */
function wordsOf(html: string): string {
  const tree = fromHtml(html, { fragment: true });
  for (const picture of selectAll('img', tree))
    picture.children = [{ type: 'text', value: String(picture.properties.alt ?? '') }];
  return toString(tree);
}

/** Results that only staff could see there are not brought into the open: such a poll stays a list in the text. */
export function pollsOf(
  polls: z.output<typeof DiscoursePoll>[],
  lastActive: Date | undefined,
  options: ReadOptions,
): ForeignPoll[] {
  if (polls.some(({ results }) => results === 'staff_only')) return [];
  return polls.map(({ title, type, status, close, voters, options: choices }) => {
    const results = choices.map(({ html, votes }) => ({ choice: wordsOf(html), count: votes ?? 0 }));
    const planned = readDate(close, options);
    const isClosedEarly = status === 'closed' && !(planned && planned < new Date());
    return {
      question: wordsOf(title ?? ''),
      multiple: type === 'multiple' || type === 'ranked_choice',
      closes_at: isClosedEarly ? (lastActive ?? new Date(0)) : planned,
      voters: voters ?? results.reduce((sum, { count }) => sum + count, 0),
      results,
    };
  });
}

/** The text without the lists that the polls now show. A text is never left empty. */
export function withoutPolls(raw: string): string {
  const rest = raw.replace(
    /^(`{3,})[^]*?(?:^\1|(?![^]))|^\[poll\b[^\]\n]*\][^]*?(?:\[\/poll\]|((?![^])))/gim,
    (found, fence?: string, unended?: string) => (fence || unended !== undefined ? found : ''),
  );
  return rest.trim() ? rest : raw;
}
