import { z } from 'zod';
import {
  done,
  id,
  operation,
  pageArguments,
  pageOf,
  pageSize,
  readCursor,
  staffInBrowser,
  time,
  visitor,
  writeCursor,
  type App,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { readablePages } from '../../documents/manual/index.js';
import { groupByLikeness } from './likeness.js';
import { mayBeCounted, SearchMiss } from './record.js';

const MOST_GROUPED = 1000;
const MOST_EXAMPLES = 3;

export const Gap = z.object({
  id: z.int(),
  query: z.string().describe('The commonest wording, or the title of the page.'),
  count: z.int(),
  unanswered: z.int().describe('How often it was asked and had no answer.'),
  posted: z.int().describe('How often somebody asked, and then still posted.'),
  unhelpful: z.int().describe('How many readers said that the page did not help.'),
  helped: z.int(),
  slug: z.string().nullable().describe('The page to improve. Without one, a page is missing.'),
  wordings: z.array(z.string()).describe('Other ways in which it was asked.'),
  post_ids: z.array(z.int()),
  last_at: time,
});
type Gap = z.input<typeof Gap> & { ids: number[] };

type Row = SearchMiss & { query: string; slug: string | null };

const timesOf = (rows: Row[]): number => rows.reduce((sum, { count }) => sum + count, 0);

function gapOf(rows: [Row, ...Row[]]): Gap {
  const [{ id, query, slug, helped }, ...others] = rows;
  const post_ids = rows.flatMap(({ post_id }) => post_id ?? []);
  const count = timesOf(rows);
  return {
    id,
    query,
    count,
    unanswered: slug ? 0 : count - post_ids.length,
    posted: post_ids.length,
    unhelpful: slug ? count : 0,
    helped,
    slug,
    wordings: others
      .filter(({ post_id }) => !post_id)
      .map((row) => row.query)
      .slice(0, MOST_EXAMPLES),
    post_ids: post_ids.slice(0, MOST_EXAMPLES),
    last_at: new Date(Math.max(...rows.map(({ last_at }) => last_at.getTime()))),
    ids: rows.map((row) => row.id),
  };
}

/** A post's title is read now, so one that was hidden, moved or made confidential since is gone from here too. */
export async function readGaps(
  { db, lookups }: App,
  sort: 'frequent' | 'recent' = 'frequent',
): Promise<Gap[]> {
  const rows = await db.rows<Row>(sql`
    SELECT miss.*, coalesce(miss.query, p.title, document.title) AS query, document.slug FROM search_misses miss
      LEFT JOIN posts p ON p.id = miss.post_id AND ${mayBeCounted}
      LEFT JOIN current_documents document ON document.id = miss.document_id AND document.locale = document.source_locale
        AND ${readablePages({ actor: visitor, lookups })}
    WHERE miss.count > 0 AND coalesce(miss.query, p.title, document.title) IS NOT NULL
    ORDER BY miss.count DESC, miss.last_at DESC, miss.id DESC LIMIT ${MOST_GROUPED}`);
  const pages = rows.filter(({ slug }) => slug).map((row): [Row] => [row]);
  return [...groupByLikeness(rows.filter(({ slug }) => !slug)), ...pages]
    .map(gapOf)
    .sort((a, b) => (sort === 'frequent' && b.count - a.count) || b.last_at.getTime() - a.last_at.getTime());
}

export const Miss = Gap.pick({ query: true, count: true, last_at: true });

export const recentMisses = ({ db }: App, limit: number): Promise<z.input<typeof Miss>[]> =>
  db.rows(
    sql`SELECT * FROM search_misses WHERE query IS NOT NULL ORDER BY last_at DESC, id DESC LIMIT ${limit}`,
  );

export const listGaps = operation({
  name: 'search_miss_list',
  summary:
    'What the manual lacks, grouped by likeness: questions of the last 90 days that had no answer or still led to a post, and pages that did not help.',
  route: 'GET /admin/search-misses',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({ sort: z.enum(['frequent', 'recent']).default('frequent'), ...pageArguments }),
  output: pageOf(Gap),
  async run(context, { sort, cursor, limit }) {
    const [, from] = cursor ? readCursor(cursor, z.tuple([z.literal(sort), z.int().min(0)])) : [sort, 0];
    const to = from + pageSize(context.config.limits, limit);
    const gaps = await readGaps(context, sort);
    return { items: gaps.slice(from, to), next_cursor: to < gaps.length ? writeCursor([sort, to]) : null };
  },
});

export const dismissGap = operation({
  name: 'search_miss_dismiss',
  summary: 'Take a gap off that list. It comes back if it is met again.',
  route: 'DELETE /admin/search-misses/:miss_id',
  access: staffInBrowser,
  effect: 'delete',
  input: z.object({ miss_id: id }),
  output: done,
  async run(context, { miss_id }) {
    const gap = (await readGaps(context)).find(({ ids }) => ids.includes(miss_id));
    await context.db.orm.delete(SearchMiss, gap?.ids ?? miss_id);
    return { ok: true };
  },
});
