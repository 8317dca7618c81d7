// Headings, checklists and other lines that many posts share say nothing of any one of them.
import { perApp, type App } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { Line } from './lines.js';
import type { TermWeights } from './weights.js';

/** Each line of a post is counted under this mark and its key, and the post itself under the bare mark. */
const LINE_MARK = '#.';
const AFTER_LINE_MARK = '#/';
const LEAST_POSTS = 4;
const LEAST_SHARE = 0.002;
const CHANGE_NOTICED = 0.01;

/** The keys of the shared lines. */
export type Template = ReadonlySet<number>;

const markOf = (key: number): string => LINE_MARK + key.toString(36);

export const marksOf = (lines: Line[]): string[] => [
  LINE_MARK,
  ...lines.filter(({ key }) => key !== 0).map(({ key }) => markOf(key)),
];

/** How many posts are counted, if `counts` was read with some `marksOf`. */
export const postsAmong = (counts: TermWeights): number => counts.posts(LINE_MARK);

const leastAmong = (posts: number): number => Math.max(LEAST_POSTS, Math.round(posts * LEAST_SHARE));

async function read({ db }: App, posts: number): Promise<Set<number>> {
  const rows = await db.rows<{ term: string }>(sql`
    SELECT term FROM search_terms WHERE term > ${LINE_MARK} AND term < ${AFTER_LINE_MARK} AND posts >= ${leastAmong(posts)}`);
  return new Set(rows.map(({ term }) => parseInt(term.slice(LINE_MARK.length), 36)));
}

const lastRead = perApp((): { posts: number; template?: Promise<Set<number>> } => ({ posts: 0 }));

/**
 * `counts` holds the `marksOf` these lines, for which the answer is then current.
 * All other lines are read again when the site has grown or shrunk by a hundredth.
 */
export async function templateOf(app: App, lines: Line[], counts: TermWeights): Promise<Template> {
  const posts = postsAmong(counts);
  const last = lastRead(app);
  if (!last.template || Math.abs(posts - last.posts) > last.posts * CHANGE_NOTICED) {
    last.posts = posts;
    last.template = read(app, posts);
    last.template.catch(() => (last.template = undefined));
  }
  const template = await last.template;
  for (const { key } of lines) {
    if (counts.posts(markOf(key)) >= leastAmong(posts)) template.add(key);
    else template.delete(key);
  }
  return template;
}
