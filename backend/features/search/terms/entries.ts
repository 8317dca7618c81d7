import { prepared, sql, type Database, type Sql } from '../../../platform/database/index.js';
import { distinctTerms, vectorOf } from '../text/vector.js';
import { wordsOf } from '../text/words.js';

/** A post or, with a `comment_id` and no title, one of its comments. Each is an entry of the index. */
export interface ForumText {
  post_id: number;
  comment_id: number | null;
  title: string;
  body: string;
}

/** Tells the term counts and Meilisearch of the `changed` entries, in the statement that changes them. */
const announce = (sign: 1 | -1): Sql => sql`
  counts AS (
    INSERT INTO search_term_changes (terms, posts, texts)
    SELECT strip(terms), CASE WHEN comment_id IS NULL THEN ${sign}::int ELSE 0 END, ${sign}::int FROM changed
  )
  INSERT INTO search_outbox (entry_id) SELECT id FROM changed`;

function entryOf({ post_id, comment_id, ...text }: ForumText): object {
  const [title, body] = [wordsOf(text.title), wordsOf(text.body)];
  return {
    post_id,
    comment_id,
    title_length: distinctTerms(title),
    length: distinctTerms([...title, ...body]),
    terms: vectorOf(title, body),
  };
}

export async function addEntries(db: Database, texts: ForumText[]): Promise<void> {
  if (texts.length === 0) return;
  await db.run(
    prepared(sql`
    WITH changed AS (
      INSERT INTO search_entries (post_id, comment_id, title_length, length, terms)
      SELECT post_id, comment_id, title_length, length, terms
      FROM json_populate_recordset(NULL::search_entries, ${JSON.stringify(texts.map(entryOf))})
      RETURNING id, comment_id, terms
    ), ${announce(1)}`),
  );
}

/** An entry never changes: an edit removes it and adds another. */
export async function removeEntries(db: Database, condition: Sql): Promise<void> {
  await db.run(sql`
    WITH changed AS (DELETE FROM search_entries entry WHERE ${condition} RETURNING id, comment_id, terms),
    ${announce(-1)}`);
}
