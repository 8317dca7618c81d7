import { prepared, sql, type Database, type Sql } from '../../../platform/database/index.js';
import { plainTextOf } from '../../../platform/markdown/index.js';
import { offersRemedy } from '../answers/settle.js';
import { linesOf } from '../similar/lines.js';
import { sketchOf } from '../similar/sketch.js';
import { marksOf } from '../similar/template.js';
import { distinctTerms, indexedWords, spaceMark } from '../text/vector.js';
import { wordsOf } from '../text/words.js';

/** Raise it when an entry's marks change. */
export const MARKS_VERSION = 1;

/** A post or, with a `comment_id` and no title, one of its comments. Each is an entry of the index. */
export interface ForumText {
  post_id: number;
  comment_id: number | null;
  space_id: number;
  title: string;
  body: string;
  tags: string[];
  /** A post that everyone may read. No other text weighs words, or scores would tell what it holds. */
  counted: boolean;
  /** A comment that is its thread's accepted answer. */
  accepted?: boolean;
}

/** Tells the term counts and Meilisearch of the `changed` entries, in the statement that changes them. */
const announce = (sign: 1 | -1): Sql => sql`
  counts AS (
    INSERT INTO search_term_changes (terms, posts, texts)
    SELECT strip(terms), CASE WHEN comment_id IS NULL AND counted THEN ${sign}::int ELSE 0 END, ${sign}::int FROM changed
  )
  INSERT INTO search_outbox (entry_id) SELECT id FROM changed`;

function entryOf({ post_id, comment_id, space_id, counted, accepted, ...written }: ForumText): object {
  const text = plainTextOf(written.body, { forum: true });
  const [title, body] = [wordsOf(written.title), wordsOf(text)];
  const lines = comment_id === null ? linesOf(text) : undefined;
  return {
    post_id,
    comment_id,
    counted,
    may_settle: comment_id !== null && (accepted === true || offersRemedy(written)),
    text,
    title_length: distinctTerms(title),
    length: distinctTerms([...title, ...body]),
    sketch: lines && sketchOf(title, lines).toString('base64'),
    ...indexedWords(
      title,
      [...body, ...wordsOf(written.tags.join(' '))],
      [spaceMark(space_id), ...(lines ? marksOf(lines) : [])],
    ),
  };
}

export async function addEntries(db: Database, texts: ForumText[]): Promise<void> {
  if (texts.length === 0) return;
  await db.runAhead(
    prepared(sql`
    WITH given AS MATERIALIZED (
      SELECT nextval('search_entries_id_seq') AS id, * FROM json_to_recordset(${JSON.stringify(texts.map(entryOf))}) AS given(
        post_id int, comment_id int, counted boolean, may_settle boolean, title_length int, length int, terms tsvector, sequence text,
        text text, sketch text)
    ), changed AS (
      INSERT INTO search_entries (id, post_id, comment_id, counted, may_settle, title_length, length, terms, sequence)
      SELECT id, post_id, comment_id, counted, may_settle, title_length, length, terms, sequence FROM given
      RETURNING id, comment_id, counted, terms
    ), texts AS (
      INSERT INTO search_texts (entry_id, text, sketch, awaits_meaning)
      SELECT id, text, decode(sketch, 'base64'), comment_id IS NULL OR may_settle FROM given
    ), ${announce(1)}`),
  );
}

/** An entry never changes: an edit removes it and adds another. */
export async function removeEntries(db: Database, condition: Sql): Promise<void> {
  await db.run(sql`
    WITH changed AS (DELETE FROM search_entries entry WHERE ${condition} RETURNING id, comment_id, counted, terms),
    ${announce(-1)}`);
}
