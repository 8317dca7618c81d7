import { z } from 'zod';
import type { Match } from './match.js';

const MOST_VALUES = 12;

const counts = z.array(z.object({ value: z.string(), count: z.int() }));

export const Facets = z
  .object({ kind: counts, status: counts, tag: counts })
  .describe('How many results each value of a filter would give, with the other filters as they are.');

function tally(values: string[]): z.infer<typeof counts> {
  const seen = new Map<string, number>();
  for (const value of values) seen.set(value, (seen.get(value) ?? 0) + 1);
  return Array.from(seen, ([value, count]) => ({ value, count }))
    .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1))
    .slice(0, MOST_VALUES);
}

export const facetsOf = (matches: Match[]): z.infer<typeof Facets> => ({
  kind: tally(matches.filter((match) => match.of_status && match.of_tag).map((match) => match.kind)),
  status: tally(matches.filter((match) => match.of_kind && match.of_tag).map((match) => match.status)),
  tag: tally(matches.filter((match) => match.of_kind && match.of_status).flatMap((match) => match.tags)),
});
