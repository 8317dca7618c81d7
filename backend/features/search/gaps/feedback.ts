import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import {
  done,
  HOUR,
  id,
  Invalid,
  operation,
  readersInBrowser,
  type App,
  type Context,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { consume } from '../../../platform/rate-limiter.js';
import { findPage, slugArgument } from '../../documents/manual/index.js';
import { findVisiblePost } from '../../forum/posts/index.js';
import { mayBeCounted } from './record.js';

/** How many questions an answer solved, so that no post was needed. */
@Entity('search_solved')
export class SolvedCount {
  @PrimaryColumn('date') day!: string;
  @Column('int') count!: number;
}

export async function solvedSince({ db }: App, start: Date): Promise<number> {
  const { solved } = await db.one<{ solved: number }>(sql`
    SELECT coalesce(sum(count), 0)::int AS solved FROM search_solved WHERE day >= ${start.toISOString().slice(0, 10)}::date`);
  return solved;
}

/** The key is a keyed hash, so that the counter names neither the reader nor what they read. */
async function isFirstToday({ db, secret, actor, address }: Context, subject: string): Promise<boolean> {
  const key = `feedback:${secret(`feedback ${actor.user?.id ?? address} ${subject}`)}`;
  return (await consume(db, { key, limit: 1, seconds: 24 * HOUR }, 1)).used === 1;
}

export const giveFeedback = operation({
  name: 'answer_feedback',
  summary: 'Say that an answer solved a question, or whether a page helped. One reader counts once a day.',
  route: 'page',
  access: readersInBrowser,
  effect: 'idempotent',
  input: z.object({
    verdict: z.enum(['solved', 'helped', 'unhelpful']),
    slug: slugArgument.optional(),
    post_id: id.optional(),
  }),
  output: done,
  async run(context, { verdict, slug, post_id }) {
    const { db } = context;
    const page = slug ? (await findPage(context, slug)).source.id : null;
    const post = post_id && verdict === 'solved' ? (await findVisiblePost(context, post_id)).id : null;
    if (!page && !post) throw new Invalid('slug', 'search:page_or_post');
    if (!(await isFirstToday(context, `${verdict === 'solved'} ${page} ${post}`))) return { ok: true };

    await db.run(
      verdict === 'solved'
        ? sql`
          INSERT INTO search_solved AS solved SELECT (now() AT TIME ZONE 'UTC')::date, 1
          WHERE NOT EXISTS (SELECT FROM posts p WHERE id = ${post} AND NOT ${mayBeCounted})
          ON CONFLICT (day) DO UPDATE SET count = solved.count + 1`
        : sql`
          INSERT INTO search_misses AS miss (document_id, count, helped)
          VALUES (${page}, ${Number(verdict === 'unhelpful')}, ${Number(verdict === 'helped')})
          ON CONFLICT (document_id) DO UPDATE
          SET count = miss.count + excluded.count, helped = miss.helped + excluded.helped, last_at = now()`,
    );
    return { ok: true };
  },
});
