import type { Context } from '../../../core/index.js';
import { all, raw, sql, type Sql } from '../../../platform/database/index.js';
import { queryText } from '../meili/format.js';
import { meilisearchOf, type Proposal } from '../meili/link.js';
import { mayLagBehind } from '../meili/mirror.js';
import { startOf, type Query } from '../text/query.js';
import { allOf, anyNeed, asOption, everyNeed, inSequence, matches, strength } from '../text/tsquery.js';
import { distinctTerms, TITLE_MARK } from '../text/vector.js';
import { preparedIfPlain, selectMatches, type Match, type Search } from './match.js';

// However many older texts match, the latest ones are always looked at.
const LATEST_ENTRIES = 30;
const RARE_WORD_TEXTS = 1000;
const RAREST_WORDS = 3;

function askMeilisearch(
  context: Context,
  { needs }: Query,
  limit: number,
): Promise<Proposal | undefined> | undefined {
  // It has no way to ask for one word or another.
  if (needs.some((need) => need.corrections.length > 0)) return undefined;
  const whole = needs.filter((need) => !need.prefix).map(startOf);
  const prefix = needs.filter((need) => need.prefix).map(startOf)[0];
  const longestFirst = whole.sort((a, b) => b.length - a.length);
  return meilisearchOf(context).propose(queryText(longestFirst, prefix), { limit, matchingStrategy: 'all' });
}

// `IS TRUE` keeps the condition from being planned as a search of the term index.
const checkedOnRow = (tsquery: string): Sql => sql`(${matches(sql`terms`, tsquery)}) IS TRUE`;

/**
 * Finds `wanted`, which implies every need under `mark`. The index reads through a common word's entries and
 * gathers all those of a prefix. So given a rare word, it is asked for the rarest few, and the rest is checked on the rows.
 */
function lookUp(query: Query, wanted: string, mark = ''): Sql {
  const plain = query.needs.filter((need) => !need.prefix && need.corrections.length === 0);
  const narrows = plain.length >= 2 && query.needs.length > Math.min(plain.length, RAREST_WORDS);
  if (!narrows) return matches(sql`terms`, wanted);
  return sql`${checkedOnRow(wanted)} AND terms @@ (
    SELECT CASE WHEN min(texts) <= ${RARE_WORD_TEXTS} THEN string_agg(quote_literal(stem), ' & ') ELSE ${wanted} END::tsquery
    FROM (
      SELECT stem, coalesce((SELECT texts FROM search_terms WHERE term = stem), 0) AS texts
      FROM unnest(${plain.map(({ stem }) => mark + stem)}::text[]) stem ORDER BY 2 LIMIT ${raw(String(RAREST_WORDS))}
    ) rarest)`;
}

/**
 * Entries with every word, the most promising first: the latest, Meilisearch's, then by the term index
 * titles, bodies and comments. The term index is passed over when Meilisearch is known to have named them all.
 */
function entriesWithAllWords(query: Query, proposal: Proposal | undefined, limit: number): Sql {
  const proposed = proposal?.hits.map(({ id }) => id) ?? [];
  const latest = sql`(SELECT max(id) - ${raw(String(LATEST_ENTRIES))} FROM search_entries)`;
  const [anywhere, inTitle] = [everyNeed(query), everyNeed(query, TITLE_MARK)];
  const rest = all(
    sql`id + 0 <= ${latest}`,
    proposal && sql`id NOT IN (SELECT unnest(${proposed}::int[]))`,
    proposal && proposed.length < limit && mayLagBehind(proposal.state),
  );
  const checked = checkedOnRow(anywhere);
  const from = (condition: Sql): Sql => sql`SELECT * FROM search_entries WHERE ${condition}`;
  const byId = (ids: Sql): Sql =>
    sql`SELECT one.* FROM ${ids} wanted(id), LATERAL (${from(sql`id = wanted.id AND ${checked}`)} OFFSET 0) one`;
  return sql`
    SELECT * FROM (SELECT * FROM search_entries ORDER BY id DESC LIMIT ${raw(String(LATEST_ENTRIES))}) last
    WHERE id > ${latest} AND ${checked}
    ${proposal ? sql`UNION ALL ${byId(sql`unnest(${proposed}::int[])`)} WHERE wanted.id <= ${latest}` : sql``}
    UNION ALL ${from(all(sql`comment_id IS NULL`, lookUp(query, inTitle, TITLE_MARK), rest))}
    UNION ALL ${from(all(sql`comment_id IS NULL`, lookUp(query, `${anywhere} & !${inTitle}`), rest))}
    UNION ALL ${from(all(sql`comment_id IS NOT NULL`, lookUp(query, anywhere), rest))}`;
}

/** It depends on nothing but the text, so that other people's writes cannot reorder a list between pages. */
function relevance(query: Query): Sql {
  const terms = sql`entry.terms`;
  const inRow = query.words.length > 1 && matches(terms, inSequence(query.words.slice(0, 16), 'stem'));
  const options = query.excluded.length > 0 && matches(terms, allOf(query.excluded.map(asOption)));
  return sql`(
    ${strength(terms, sql`(SELECT ${anyNeed(query)}::tsquery)`)}
    + CASE WHEN ${matches(terms, everyNeed(query, TITLE_MARK))}
        THEN 0.3 + 0.5 * least(1, ${distinctTerms(query.words)}::float8 / greatest(1, entry.title_length)) ELSE 0 END
    + 0.15 * (${inRow || sql`FALSE`})::int + (${options || sql`FALSE`})::int
    - 0.05 * ((entry.comment_id IS NOT NULL)::int + (p.status = 'duplicate')::int) - 0.01 * ln(entry.length + 1)
  )::real`;
}

/** At most `limit` matches are looked at, so the work does not grow with the site. */
export async function matchAllWords(context: Context, search: Search, limit: number): Promise<Match[]> {
  const { query } = search;
  const entries = entriesWithAllWords(query, await askMeilisearch(context, query, limit), limit);
  return context.db.rows(
    preparedIfPlain(
      search,
      sql`
    ${selectMatches(context.actor, search, entries, sql`${relevance(query)} AS score`)} LIMIT ${raw(String(limit))}`,
    ),
  );
}
