import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { postsOnceKnownAs } from '../../forum/posts/index.js';
import { selectMatches, type Match, type Search } from './match.js';

// Above what any words score.
const SCORE = 1000;

/** The post whose number, written as #7, is the whole query, and then the imported ones that had it as their id. */
export async function matchNumber({ db, actor }: Context, search: Search): Promise<Match[]> {
  const text = search.query.text.normalize('NFKC');
  const imported = postsOnceKnownAs(text);
  if (!imported) return [];
  const number = /^#(\d{1,9})$/.exec(text)?.[1] ?? null;
  return db.rows(
    selectMatches(actor, search, {
      proposed: sql`${imported} UNION SELECT ${number}::int`,
      entry: sql`SELECT * FROM search_entries WHERE post_id = proposed.post_id AND coalesce(comment_id, 0) = 0`,
      columns: sql`${SCORE}::real + (entry.post_id = ${number}::int IS TRUE)::int AS score`,
    }),
  );
}
