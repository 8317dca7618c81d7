import type { App } from '../../../core/index.js';
import { quick, sql, type Database } from '../../../platform/database/index.js';

const CHANGES_AT_ONCE = 250;
const FRESH_CHANGES = sql`250`;

/**
 * Writers only append to `search_term_changes`, so they never wait for one another on a common word.
 * One process at a time adds those changes to the counts. Returns whether more may be waiting.
 */
function foldSomeChanges(db: Database): Promise<boolean> {
  return db.transaction(async (tx) => {
    await tx.run(sql`SELECT pg_advisory_xact_lock(hashtext('stoa search terms'))`);
    const { taken, unused } = await tx.one<{ taken: number; unused: string[] }>(sql`
      WITH taken AS (
        DELETE FROM search_term_changes
        WHERE id = ANY(ARRAY(SELECT id FROM search_term_changes ORDER BY id LIMIT ${CHANGES_AT_ONCE}))
        RETURNING terms, posts, texts
      ), counted AS (
        INSERT INTO search_terms AS known (term, posts, texts)
        SELECT term COLLATE "C", sum(posts), sum(texts) FROM taken, unnest(tsvector_to_array(terms)) term
        GROUP BY 1 HAVING sum(posts) <> 0 OR sum(texts) <> 0
        ON CONFLICT (term) DO UPDATE SET posts = known.posts + excluded.posts, texts = known.texts + excluded.texts
        RETURNING term, texts
      )
      SELECT (SELECT count(*) FROM taken) AS taken, ARRAY(SELECT term FROM counted WHERE texts <= 0) AS unused`);
    if (unused.length > 0) await tx.run(sql`DELETE FROM search_terms WHERE term = ANY(${unused})`);
    return taken === CHANGES_AT_ONCE;
  });
}

export async function foldTermChanges({ db, stopping }: App): Promise<void> {
  if (!(await db.first(sql`SELECT FROM search_term_changes ORDER BY id LIMIT 1`))) return;
  while (!stopping.aborted && (await foldSomeChanges(db)));
  // New index entries wait in a list that every search reads from end to end.
  await db.run(sql`
    SELECT gin_clean_pending_list(name::regclass)
    FROM unnest(ARRAY['search_post_terms', 'search_comment_terms', 'search_document_terms', 'search_passage_terms']) name`);
}

/** In how many public posts a term occurs, and in how many texts of any kind. */
export interface TermCount {
  posts: number;
  texts: number;
}

/** A term that is new this second may be missing, and so counts as rare. */
export async function countsOf(db: Database, terms: string[]): Promise<Map<string, TermCount>> {
  const rows = await db.rows<TermCount & { term: string }>(
    quick(
      sql`SELECT term, posts, texts FROM search_terms WHERE term = ANY((SELECT ${terms}::text[])::text[])`,
    ),
  );
  return new Map(rows.map((row) => [row.term, row]));
}

/**
 * Those of the terms that some text may hold, one written a moment ago included. After a burst of writes, only the
 * latest changes are looked through: `missNone` then gives every term. A term holds no space.
 */
export async function termsInUse(
  db: Database,
  terms: string[],
  { missNone = false } = {},
): Promise<Map<string, TermCount>> {
  if (terms.length === 0) return new Map();
  const rows = await db.rows<TermCount & { term: string }>(
    quick(sql`
    WITH asked AS MATERIALIZED (SELECT string_to_array(${terms.join(' ')}, ' ') AS terms),
      fresh AS MATERIALIZED (SELECT terms FROM search_term_changes ORDER BY id DESC LIMIT ${FRESH_CHANGES})
    SELECT term COLLATE "C", 0 AS posts, 0 AS texts FROM asked, unnest(terms) term
    WHERE (${missNone}::boolean AND (SELECT count(*) FROM fresh) = ${FRESH_CHANGES})
      OR term IN (SELECT unnest(tsvector_to_array(terms)) FROM fresh)
    UNION ALL SELECT term, posts, texts FROM search_terms WHERE term = ANY((SELECT terms FROM asked)::text[])`),
  );
  return new Map(rows.map((row) => [row.term, row]));
}
