import { z } from 'zod';
import {
  boundedCount,
  countUpTo,
  operation,
  staffInBrowser,
  type Actor,
  type Context,
  type PageQuery,
} from '../../../core/index.js';
import { all, raw, sql, type Sql } from '../../../platform/database/index.js';
import { mayRead } from '../../forum/posts/index.js';
import { queueQuery } from './queue.js';

/** In the list's own order, which keeps PostgreSQL to the list's index. */
export const sizeOf = ({ select, within, where, order }: PageQuery): Sql =>
  countUpTo(
    sql`${select} WHERE ${all(within?.where, where)} ORDER BY ${raw(Object.keys(order.columns).join(', '))}`,
  );

export const anyPost = sql`SELECT FROM posts p`;
export const suggestionCount = (actor: Actor): Sql =>
  countUpTo(
    sql`SELECT FROM triage_suggestions s JOIN posts p ON p.id = s.post_id WHERE NOT s.withdrawn AND ${mayRead(actor, 'p')}`,
  );

const Counts = z.object({ inbox: boundedCount, waiting: boundedCount, suggestions: boundedCount });

export const countTriage = operation({
  name: 'triage_counts',
  summary:
    'How many untriaged posts are to be decided, how many posts wait for their authors, and how many suggestions wait.',
  route: 'page',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({}),
  output: Counts,
  run: ({ db, actor }: Context) =>
    db.one<z.infer<typeof Counts>>(sql`
      SELECT ${sizeOf(queueQuery(actor, { needs_info: false }, anyPost))} AS inbox,
        ${sizeOf(queueQuery(actor, { needs_info: true }, anyPost))} AS waiting, ${suggestionCount(actor)} AS suggestions`),
});
