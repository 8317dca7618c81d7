import type { Context } from '../../../core/index.js';
import type { PostFilters } from '../../forum/posts/index.js';
import { meaningOf } from '../meaning/link.js';
import { withCorrections } from '../terms/corrections.js';
import { withUsage } from '../terms/usage.js';
import { essentialsOf, type Query } from '../text/query.js';
import { matchAllWords } from './all-words.js';
import { withMeaning } from './by-meaning.js';
import { matchNumber } from './by-number.js';
import { matchingOf, type Matching } from './cursor.js';
import type { Match } from './match.js';
import { matchMostWords } from './most-words.js';
import { marksInReach } from './spaces.js';

export interface Findings {
  /** The query as it was in the end understood. */
  query: Query;
  matching: Matching;
  /** One for each post, best first, whether or not it passes the filters. */
  matches: Match[];
  /** There are more than were looked at. */
  truncated: boolean;
  /** Where nothing was found: the corrections that were tried. */
  meant?: Query;
}

export type Wanted = PostFilters & { cursor?: string };

export const passesFilters = (match: Match): boolean => match.of_kind && match.of_status && match.of_tag;

function bestOfEachPost(matches: Match[]): Match[] {
  const best = new Map<number, Match>();
  for (const match of matches.toSorted((a, b) => b.score - a.score || b.post_id - a.post_id)) {
    if (!best.has(match.post_id)) best.set(match.post_id, match);
  }
  return [...best.values()];
}

async function withAllWords(
  context: Context,
  query: Query,
  filters: PostFilters,
): Promise<Omit<Findings, 'matching'>> {
  const limit = context.config.search.max_results + 1;
  const matches = await matchAllWords(context, { query, filters, narrowed: false }, limit);
  const truncated = matches.length >= limit;
  if (truncated && !matches.every(passesFilters)) {
    matches.push(...(await matchAllWords(context, { query, filters, narrowed: true }, limit)));
  }
  return { query, matches: bestOfEachPost(matches), truncated };
}

/** Posts with every word; failing that, with the words as they were meant; failing that, with most of them. */
async function findByWords(context: Context, asked: Query, filters: Wanted): Promise<Findings> {
  const query = await withUsage(context.db, asked);
  const nothing: Findings = { query, matching: 'exact', matches: [], truncated: false };
  if (query.needs.length === 0) return nothing;

  const begun = matchingOf(filters.cursor);
  const exact = begun === 'exact' && (await withAllWords(context, query, filters));
  if (exact && exact.matches.length > 0) return { ...exact, matching: 'exact' };

  const meant = await withCorrections(context.db, query);
  const corrected = begun !== 'partial' && meant && (await withAllWords(context, meant, filters));
  if (corrected && corrected.matches.length > 0) return { ...corrected, matching: 'corrected' };

  if (query.needs.length === 1) return { ...nothing, meant };
  const essentials = essentialsOf(meant ?? query);
  const most = await matchMostWords(context, { query: essentials, filters, narrowed: false });
  if (most.length === 0) return { ...nothing, meant };
  const whole =
    begun === 'exact' && essentials.needs.length === query.needs.length
      ? most.filter((match) => match.whole)
      : [];
  const matches = bestOfEachPost(whole.length > 0 ? whole : most);
  return { query: essentials, matching: whole.length > 0 ? 'exact' : 'partial', matches, truncated: false };
}

async function findByText(context: Context, query: Query, filters: Wanted): Promise<Findings> {
  const [found, point] = await Promise.all([
    findByWords(context, query, filters),
    meaningOf(context).pointOf(query.text),
  ]);
  return point ? withMeaning(context, point, found, filters) : found;
}

export async function findPosts(context: Context, asked: Query, filters: Wanted): Promise<Findings> {
  const query = { ...asked, within: await marksInReach(context, filters) };
  const found = await findByText(context, query, filters);
  const named = await matchNumber(context, { query, filters, narrowed: false });
  if (named.length === 0) return found;
  return found.matching === 'exact'
    ? { ...found, matches: bestOfEachPost([...named, ...found.matches]) }
    : { query, matching: 'exact', matches: bestOfEachPost(named), truncated: false };
}
