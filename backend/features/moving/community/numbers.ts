import { In } from 'typeorm';
import type { App } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { Post } from '../../forum/posts/index.js';
import { ImportedPost } from './ledger.js';
import type { PlannedThread } from './plan.js';
import type { Message, Place } from './records.js';

// Half of what the column holds, so that the site has numbers left.
const HIGHEST_NUMBER = 2 ** 30;

export async function drawIds(
  { db }: App,
  table: 'posts' | 'comments',
  count: number,
): Promise<() => number> {
  const ids = await db.rows<{ id: number }>(sql`
    SELECT nextval(pg_get_serial_sequence(${table}, 'id'))::int AS id FROM generate_series(1, ${count}) ORDER BY id DESC`);
  return () => ids.pop()?.id ?? 0;
}

/** On a site with no posts, and then in each run that goes on with that import. */
export async function mayKeepNumbers({ db }: App): Promise<boolean> {
  return !(await db.orm.exists(Post)) || db.orm.existsBy(ImportedPost, { number_kept: true });
}

/** Of Jira's `APP-12` it is the 12. */
export function oldNumberOf({ origin }: Pick<PlannedThread, 'origin'>): number | undefined {
  const number = Number(/^(?:[A-Z]\w*-)?(\d+)$/i.exec(origin?.id ?? '')?.[1]);
  return number >= 1 && number <= HIGHEST_NUMBER ? number : undefined;
}

/** New posts get numbers above this one. */
export async function reserveUpTo({ db }: App, number: number): Promise<void> {
  await db.run(sql`SELECT setval('posts_id_seq', ${number}) FROM posts_id_seq WHERE last_value <= ${number}`);
}

/** Gives each thread its `id`. Returns a note on each that could not keep its number. */
export async function numberPosts(
  app: App,
  threads: PlannedThread[],
  keep: boolean,
): Promise<[Place, Message][]> {
  if (keep) {
    const wanted = threads.flatMap((thread) => oldNumberOf(thread) ?? []);
    await reserveUpTo(app, Math.max(0, ...wanted));
    const posts = await app.db.orm.find(Post, { select: { id: true }, where: { id: In(wanted) } });
    const taken = new Set(posts.map(({ id }) => id));
    for (const thread of threads) {
      const number = oldNumberOf(thread);
      if (number && !taken.has(number)) taken.add((thread.id = number));
    }
  }
  const others = threads.filter(({ id }) => !id);
  const nextId = await drawIds(app, 'posts', others.length);
  for (const thread of others) thread.id = nextId();
  return keep ? others.map(({ place }) => [place, { key: 'new_number' }]) : [];
}
