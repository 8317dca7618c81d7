import { z } from 'zod';
import { readCursor, writeCursor } from '../../../core/index.js';
import type { Match } from './match.js';

export const MATCHINGS = ['exact', 'corrected', 'partial'] as const;
export type Matching = (typeof MATCHINGS)[number];

const Position = z.tuple([z.literal('relevance'), z.number(), z.int(), z.enum(MATCHINGS).optional()]);

export const cursorAt = (matching: Matching, match?: Match): string =>
  writeCursor(['relevance', match?.score, match?.post_id, ...(matching === 'exact' ? [] : [matching])]);

/** A list goes on as it began, even if somebody has since written the very words that it mended. */
export const matchingOf = (cursor?: string): Matching =>
  (cursor && readCursor(cursor, Position)[3]) || 'exact';

export function after(matches: Match[], cursor?: string): Match[] {
  if (!cursor) return matches;
  const [, score, id] = readCursor(cursor, Position);
  return matches.filter((match) => match.score < score || (match.score === score && match.post_id < id));
}
