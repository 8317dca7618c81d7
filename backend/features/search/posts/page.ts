import { z } from 'zod';
import { pageSize, type Context, type Page, type PageArguments } from '../../../core/index.js';
import { quick, sql, type Sql } from '../../../platform/database/index.js';
import { visibleInThread } from '../../forum/comments/index.js';
import {
  listedPosts,
  PostSummary,
  postSummaryColumns,
  presentSummary,
  type SummaryRow,
} from '../../forum/posts/index.js';
import type { Query } from '../text/query.js';
import { Highlighter, highlights } from '../text/highlight.js';
import { snippetOf } from '../text/snippet.js';
import { after, cursorAt } from './cursor.js';
import type { Findings } from './find.js';
import type { Match } from './match.js';

export const FoundPost = PostSummary.extend({
  snippet: z.string().describe('Plain text around the words that were found.'),
  highlights,
  title_highlights: highlights,
  by_meaning: z.boolean().describe('It lacks the words, and was found by what it means.'),
  comment_id: z.int().nullable().describe('The comment that the snippet is from, if it is from one.'),
});
type Item = z.input<typeof FoundPost>;

async function present(context: Context, query: Query, matches: Match[]): Promise<Item[]> {
  if (matches.length === 0) return [];
  const { db, actor } = context;
  const column = (name: 'post_id' | 'comment_id' | 'entry_id'): Sql =>
    sql`(SELECT ${matches.map((match) => match[name])}::int[])`;
  const rows = await db.rows<SummaryRow & { comment_id: number | null; found_in: string | null }>(
    quick(sql`
    SELECT ${postSummaryColumns}, wanted.comment_id,
      CASE WHEN wanted.comment_id IS NULL
        OR EXISTS (SELECT FROM comments c WHERE c.id = wanted.comment_id AND ${visibleInThread(actor)})
      THEN (SELECT text FROM search_texts WHERE entry_id = wanted.entry_id) END AS found_in
    FROM unnest(${column('post_id')}, ${column('comment_id')}, ${column('entry_id')})
      WITH ORDINALITY wanted(post_id, comment_id, entry_id, place),
      posts p WHERE p.id = wanted.post_id AND ${listedPosts(actor)}
    ORDER BY wanted.place`),
  );
  const highlighter = new Highlighter(query);
  return rows.map((row) => {
    const title_highlights = highlighter.highlight(row.title);
    const found = snippetOf(row.found_in?.trim() || row.title, highlighter);
    return Object.assign(presentSummary(context, row), found, {
      title_highlights,
      comment_id: row.comment_id,
      by_meaning: matches.some((match) => match.by_meaning && match.post_id === row.id),
    });
  });
}

export async function pageOfMatches(
  context: Context,
  { query, matching }: Findings,
  matches: Match[],
  { cursor, limit }: PageArguments,
): Promise<Page<Item>> {
  const rest = after(matches, cursor);
  const shown = rest.slice(0, pageSize(context.config.limits, limit));
  const items = await present(context, query, shown);
  return {
    items,
    next_cursor: shown.length < rest.length ? cursorAt(matching, shown.at(-1)) : null,
    cursorAfter: (count) =>
      cursorAt(
        matching,
        shown.find(({ post_id }) => post_id === items[count - 1]?.id),
      ),
  };
}
