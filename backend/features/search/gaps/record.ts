// What tells staff what the manual lacks. Who asked is never stored.
import { LRUCache } from 'lru-cache';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { HOUR, perApp, type App, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { findSecrets } from '../../../platform/secrets/index.js';
import { isOpenInItsSpace, isPrivate, readsSpace } from '../../forum/posts/index.js';
import { onChange } from '../../site/activity/index.js';
import { whatTells } from '../answers/telling.js';
import { areAlike, subjectOf } from './likeness.js';

const KEPT_CHARACTERS = 200;
const KEPT_ROWS = 5000;
const REMEMBERED_QUESTIONS = 5;

/** One of: a question with no answer, a post that followed a question, a page that readers judged. */
@Entity('search_misses')
export class SearchMiss {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text', { nullable: true }) query!: string | null;
  @Column('int', { nullable: true }) post_id!: number | null;
  @Column('int', { nullable: true }) document_id!: number | null;
  @Column('int') count!: number;
  /** How many readers the page did help. */
  @Column('int') helped!: number;
  @Column('timestamptz') last_at!: Date;
}

/** Over `posts p`: nothing about it is confidential or private. */
export const mayBeCounted = sql`(${isOpenInItsSpace('p')} AND p.deleted_at IS NULL
  AND p.space_id NOT IN (SELECT space.id FROM spaces space WHERE ${isPrivate}))`;

/** Triage agents read these, so the words of anyone who may be looking for something private are left out. */
export async function recordMiss({ db, actor }: Context, query: string): Promise<void> {
  if (findSecrets(query).length > 0) return;
  const words = whatTells(query).replace(/\s+/g, ' ').toLowerCase();
  const kept = [...words].slice(0, KEPT_CHARACTERS).join('');
  // A search does not wait for the disk: a crash may lose the last few of these.
  await db.run(sql`
    INSERT INTO search_misses AS miss (query) SELECT ${kept} FROM set_config('synchronous_commit', 'off', true)
    WHERE NOT EXISTS (SELECT FROM spaces space WHERE ${isPrivate} AND ${readsSpace(actor)})
    ON CONFLICT (query) DO UPDATE SET count = miss.count + 1, last_at = now()`);
}

// Only in memory: a draft may be confidential, and a stored row would have to name its member.
const lastAsked = perApp(
  () => new LRUCache<number, { subject: Set<string>; answered: boolean }[]>({ max: 2000, ttl: HOUR * 1000 }),
);

export function rememberQuestion(context: Context, question: string, answered: boolean): void {
  const { user } = context.actor;
  if (!user) return;
  const asked = [{ subject: subjectOf(question), answered }, ...(lastAsked(context).get(user.id) ?? [])];
  lastAsked(context).set(user.id, asked.slice(0, REMEMBERED_QUESTIONS));
}

/** The composer asks about every draft. A new bug is no gap, unless something was offered as its answer. */
export const recordPostsAfterQuestions = onChange(['post.created'], async (tx, { post_id }) => {
  const asked = tx.actor.user && lastAsked(tx).get(tx.actor.user.id);
  if (!asked) return;
  const post = await tx.db.first<{ kind: string; title: string; body: string }>(
    sql`SELECT kind, title, left(body, 10000) AS body FROM posts p WHERE id = ${post_id} AND kind IN ('question', 'bug') AND ${mayBeCounted}`,
  );
  if (!post) return;
  const subjects = [post.title, whatTells(`${post.title}\n${post.body}`)].map(subjectOf);
  const follows = asked.some(
    ({ subject, answered }) =>
      (answered || post.kind === 'question') && subjects.some((own) => areAlike(own, subject)),
  );
  if (follows)
    await tx.db.run(sql`INSERT INTO search_misses (post_id) VALUES (${post_id}) ON CONFLICT DO NOTHING`);
});

export async function forgetOldMisses({ db }: App): Promise<void> {
  await db.run(sql`
    DELETE FROM search_misses WHERE last_at < now() - interval '90 days'
      OR id IN (SELECT id FROM search_misses ORDER BY count DESC, last_at DESC OFFSET ${KEPT_ROWS})`);
}
