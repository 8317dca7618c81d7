// Searches that found nothing tell administrators what the manual lacks. Who searched is not kept.
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { z } from 'zod';
import {
  adminsInBrowser,
  done,
  fetchPage,
  id,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  time,
  type App,
  type Context,
} from '../../core/index.js';
import { sql } from '../../platform/database/index.js';
import { findSecrets } from '../../platform/secrets/index.js';
import { isPrivate, readsSpace } from '../forum/posts/index.js';

const KEPT_CHARACTERS = 200;
const KEPT_QUERIES = 5000;

@Entity('search_misses')
export class SearchMiss {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') query!: string;
  @Column('int') count!: number;
  @Column('timestamptz') last_at!: Date;
}

export const Miss = z.object({ id: z.int(), query: z.string(), count: z.int(), last_at: time });

const ORDERS = {
  frequent: orderBy('frequent', 'DESC', { count: 'int', id: 'int' }),
  recent: orderBy('recent', 'DESC', { last_at: 'timestamptz', id: 'int' }),
};

/** Triage agents read these, so the words of anyone who may be looking for something private are left out. */
export async function recordMiss({ db, actor }: Context, query: string): Promise<void> {
  if (findSecrets(query).length > 0) return;
  const kept = [...query.trim().replace(/\s+/g, ' ').toLowerCase()].slice(0, KEPT_CHARACTERS).join('');
  // A search does not wait for the disk: a crash may lose the last few of these.
  await db.run(sql`
    INSERT INTO search_misses AS miss (query) SELECT ${kept} FROM set_config('synchronous_commit', 'off', true)
    WHERE NOT EXISTS (SELECT FROM spaces space WHERE ${isPrivate} AND ${readsSpace(actor)})
    ON CONFLICT (query) DO UPDATE SET count = miss.count + 1, last_at = now()`);
}

export const recentMisses = ({ db }: App, limit: number): Promise<SearchMiss[]> =>
  db.orm.find(SearchMiss, { order: { last_at: 'DESC', id: 'DESC' }, take: limit });

export async function forgetOldMisses({ db }: App): Promise<void> {
  await db.run(sql`
    DELETE FROM search_misses WHERE last_at < now() - interval '90 days'
      OR id IN (SELECT id FROM search_misses ORDER BY count DESC, last_at DESC OFFSET ${KEPT_QUERIES})`);
}

export const listMisses = operation({
  name: 'search_miss_list',
  summary: 'Searches of the last 90 days that found no post and no page of the manual.',
  route: 'GET /admin/search-misses',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({ sort: z.enum(['frequent', 'recent']).default('frequent'), ...pageArguments }),
  output: pageOf(Miss),
  run: (context, input) =>
    fetchPage(context, input, {
      select: sql`SELECT id, query, count, last_at FROM search_misses`,
      order: ORDERS[input.sort],
      present: (miss: SearchMiss) => miss,
    }),
});

export const dismissMiss = operation({
  name: 'search_miss_dismiss',
  summary: 'Take a search off that list. It comes back if it finds nothing again.',
  route: 'DELETE /admin/search-misses/:miss_id',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({ miss_id: id }),
  output: done,
  async run({ db }, { miss_id }) {
    await db.orm.delete(SearchMiss, miss_id);
    return { ok: true };
  },
});
