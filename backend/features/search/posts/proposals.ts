// Each of these proposes posts with every word, once each: `post_id`, and the `id` of an entry that may be the match.
import type { App } from '../../../core/index.js';
import { raw, sql, type Sql } from '../../../platform/database/index.js';
import { queryText } from '../meili/format.js';
import { meilisearchOf, type Proposal } from '../meili/link.js';
import { isAt } from '../meili/mirror.js';
import { hasAlternatives, startOf, type Query } from '../text/query.js';
import { allOf, anyOf, everyNeed, holdsOnRow, inReach, lexeme } from '../text/tsquery.js';
import { distinctTerms, TITLE_MARK, titleLengthMark } from '../text/vector.js';

const RARE_WORD_TEXTS = raw('1000');
const RAREST_WORDS = 3;

// Gathering all matches costs more the more there are, and walking from the newest post until enough are seen
// costs less. They meet about here.
const MOST_GATHERED = sql`(SELECT greatest(1000, sqrt(250.0 * max(id)))::int FROM search_entries)`;

/**
 * What to ask the index, and what to check on the rows that it gives. It reads through a common word's entries
 * and gathers all those of a prefix. So given a rare word, it is asked for the rarest few alone.
 */
function lookUp(query: Query, mark: string): Sql {
  const wanted = inReach(query, everyNeed(query, mark));
  const plain = query.needs.filter((need) => !need.prefix && !hasAlternatives(need));
  const narrows = plain.length >= 2 && query.needs.length > Math.min(plain.length, RAREST_WORDS);
  if (!narrows) return sql`${wanted}::tsquery, NULL`;
  return sql`(
    SELECT CASE WHEN min(texts) <= ${RARE_WORD_TEXTS} THEN string_agg(quote_literal(stem), ' & ') ELSE ${wanted} END::tsquery
    FROM (
      SELECT stem, coalesce((SELECT texts FROM search_terms WHERE term = stem), 0) AS texts
      FROM unnest(${plain.map(({ stem }) => mark + stem)}::text[]) stem ORDER BY 2 LIMIT ${raw(String(RAREST_WORDS))}
    ) rarest), ${wanted}::tsquery`;
}

/** The newest first. With `TITLE_MARK` the words are looked for in titles alone. */
export function postsWithAllWords(query: Query, mark = ''): Sql {
  const tooMany = sql`(SELECT count(*) FROM gathered) >= ${MOST_GATHERED}`;
  return sql`
    WITH gathered AS MATERIALIZED (
      SELECT * FROM search_entries_matching(${lookUp(query, mark)}, ${MOST_GATHERED}, ${mark === ''})
    )
    SELECT * FROM (
      SELECT DISTINCT ON (post_id) post_id, id FROM gathered ORDER BY post_id DESC, comment_id NULLS FIRST
    ) few WHERE NOT ${tooMany}
    UNION ALL SELECT * FROM (
      SELECT DISTINCT ON (post_id) post_id, CASE WHEN comment_id IS NULL THEN id END FROM search_entries entry
      WHERE ${mark ? sql`coalesce(comment_id, 0) = 0` : sql`TRUE`} AND ${holdsOnRow(sql`entry`, inReach(query, everyNeed(query, mark)))}
      ORDER BY post_id DESC, coalesce(comment_id, 0) DESC
    ) many WHERE ${tooMany}`;
}

/** Titles that say little but the words, however old. */
export function closestTitles(query: Query): Sql {
  const lengths = [0, 1, 2].map((more) => lexeme(titleLengthMark(distinctTerms(query.words) + more)));
  return sql`
    SELECT post_id, id FROM search_entries_matching(${inReach(query, allOf([everyNeed(query, TITLE_MARK), anyOf(lengths)]))}, NULL, ${MOST_GATHERED}, FALSE)
    ORDER BY title_length, post_id DESC`;
}

export function askMeilisearch(
  app: App,
  { needs, within }: Query,
  limit: number,
): Promise<Proposal | undefined> | undefined {
  // It has no way to ask for one word or another, and knows no spaces.
  if (needs.some(hasAlternatives) || within) return undefined;
  const whole = needs.filter((need) => !need.prefix).map(startOf);
  const prefix = needs.filter((need) => need.prefix).map(startOf)[0];
  const longestFirst = whole.sort((a, b) => b.length - a.length);
  return meilisearchOf(app).propose(queryText(longestFirst, prefix), { limit, matchingStrategy: 'all' });
}

/** Meilisearch's answer, after what it has yet to hear of. If it has heard more since, the term index answers. */
export function postsProposedBy({ hits, state }: Proposal, query: Query): Sql {
  // OFFSET 0 looks each change up, where a join read every entry: 0.1 ms, not 13, at 3,000 posts.
  return sql`
    WITH hit AS MATERIALIZED (
      SELECT * FROM unnest(${hits.map(({ post_id }) => post_id)}::int[], ${hits.map(({ id }) => id)}::int[]) hit(post_id, id)
    )
    SELECT * FROM ((
      SELECT DISTINCT ON (entry.post_id) entry.post_id, entry.id FROM search_outbox change,
        LATERAL (SELECT * FROM search_entries WHERE id = change.entry_id OFFSET 0) entry
      WHERE ${holdsOnRow(sql`entry`, everyNeed(query))} AND entry.post_id NOT IN (SELECT post_id FROM hit)
      ORDER BY entry.post_id DESC, entry.comment_id NULLS FIRST
    ) UNION ALL SELECT * FROM hit) known WHERE ${isAt(state)}
    UNION ALL SELECT * FROM (${postsWithAllWords(query)}) anew WHERE NOT ${isAt(state)}`;
}
