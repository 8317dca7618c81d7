import type { Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { withoutUnusedCompounds } from '../terms/usage.js';
import type { Query } from '../text/query.js';
import {
  allOf,
  anyOf,
  asOption,
  everyNeed,
  holdsOnRow,
  inSequence,
  matches,
  strength,
} from '../text/tsquery.js';
import { distinctTerms, TITLE_MARK } from '../text/vector.js';
import { admits, preparedIfPlain, selectMatches, type Match, type Search } from './match.js';
import { askMeilisearch, closestTitles, postsProposedBy, postsWithAllWords } from './proposals.js';

const CLOSEST_TITLES = 20;

/** It depends on nothing but the text, so that other people's writes cannot reorder a list between pages. */
function relevance(query: Query): Sql {
  const terms = sql`entry.terms`;
  const joined = query.needs.flatMap((need) => need.compounds).filter((words) => words.length === 1);
  const rows = [query.words.slice(0, 16), ...joined].map((words) => inSequence(words, 'stem'));
  const inRow = query.words.length > 1 && matches(terms, anyOf(rows));
  const options = query.excluded.length > 0 && matches(terms, allOf(query.excluded.map(asOption)));
  return sql`(
    ${strength(terms, query)}
    + CASE WHEN ${matches(terms, everyNeed(query, TITLE_MARK))}
        THEN 0.3 + 0.5 * least(1, ${distinctTerms(query.words)}::float8 / greatest(1, entry.title_length)) ELSE 0 END
    + 0.15::float8 * (${inRow || sql`FALSE`})::int + (${options || sql`FALSE`})::int
    - 0.05::float8 * ((entry.comment_id IS NOT NULL)::int + (p.status = 'duplicate')::int) - 0.01 * ln(entry.length + 1)
  )::real`;
}

/** A proposed entry that is stale, or not for this caller, gives way to the first match in its thread. */
function confirm(
  { db, actor }: Context,
  search: Search,
  proposals: Sql,
  found: Match[],
  limit: number,
): Promise<Match[]> {
  const { query } = search;
  // OFFSET 0 drops the posts found before any is looked up: 15 ms, not 20, at 10,000 posts.
  const statement = selectMatches(actor, search, {
    proposed: sql`SELECT * FROM (${proposals}) proposed
      WHERE post_id NOT IN (SELECT unnest(${found.map(({ post_id }) => post_id)}::int[])) OFFSET 0`,
    entry: sql`
      SELECT * FROM (
        SELECT * FROM search_entries WHERE id = proposed.id
        UNION ALL (SELECT * FROM search_entries WHERE post_id = proposed.post_id ORDER BY coalesce(comment_id, 0))
      ) entry WHERE ${holdsOnRow(sql`entry`, everyNeed(query))} AND ${admits(actor, query)} LIMIT 1`,
    columns: sql`${relevance(query)} AS score`,
  });
  return db.rows(preparedIfPlain(search, sql`${statement} LIMIT (SELECT ${limit - found.length}::int)`));
}

/** A guess, which chooses how they are looked for and not which are found. */
const areFew = ({ needs }: Query, limit: number): boolean =>
  needs.some(({ usage }) => usage && usage.texts < limit * needs.length ** 2);

/** About `limit` posts are ranked at most, so the work does not grow with the site: titles first, then the newest. */
export async function matchAllWords(context: Context, asked: Search, limit: number): Promise<Match[]> {
  const few = areFew(asked.query, limit);
  const query = few ? asked.query : await withoutUnusedCompounds(context.db, asked.query);
  const search = { ...asked, query };
  const found: Match[] = [];
  async function fill(proposals: Sql, upTo = limit): Promise<Match[]> {
    if (found.length < upTo) found.push(...(await confirm(context, search, proposals, found, upTo)));
    return found;
  }

  const answer = await askMeilisearch(context, query, limit);
  if (answer && answer.hits.length < limit) return fill(postsProposedBy(answer, query));
  if (!answer && few) {
    const all = await confirm(context, search, postsWithAllWords(query), [], limit);
    if (all.length < limit) return all;
  }
  await fill(postsWithAllWords(query, TITLE_MARK));
  if (found.length === limit) return fill(closestTitles(query), limit + CLOSEST_TITLES);
  if (answer) await fill(postsProposedBy(answer, query));
  return fill(postsWithAllWords(query));
}
