import { randomUUID } from 'node:crypto';
import { job, on, type Context } from '../../../core/index.js';
import { prepared, sql, type Sql } from '../../../platform/database/index.js';
import { onChange, type Change } from '../../site/activity/index.js';
import {
  isApproval,
  lookUpTarget,
  placeOf,
  placePath,
  type Place,
  type Target,
} from '../../forum/comments/index.js';
import { isConfidential, Post, postPath, type PostStatus } from '../../forum/posts/index.js';
import { followersOf } from './follow.js';
import { newlyMentioned } from './mentions.js';
import { deliver } from './notify.js';
import { watchersOf, type Filing } from './watch.js';

type Happening =
  | { what: 'written' | 'edited' }
  | { what: 'status'; status: PostStatus }
  | { what: 'answer' }
  | { what: 'assigned'; user_id: number }
  | { what: 'filed'; filing: Filing };

type News = Happening & Place & { at: string; actor_id: number | null; cause: string };

/** Of the reasons to tell someone of a comment, the most personal one counts. */
const commentAudience = ({ id, post_id }: Target, mentioned: Sql, followers: Sql): Sql => sql`
  SELECT DISTINCT ON (user_id) user_id, kind FROM (
    SELECT user_id, kind, 1 AS rank FROM (${mentioned}) m
    UNION ALL SELECT parent.author_id, 'reply', 2 FROM comments c JOIN comments parent ON parent.id = c.parent_id WHERE c.id = ${id}
    UNION ALL SELECT f.user_id, CASE WHEN f.user_id = p.author_id THEN 'reply' ELSE 'comment' END, 3
    FROM (${followers}) f, posts p WHERE p.id = ${post_id}
  ) reasons ORDER BY user_id, rank`;

/** Under the cause of the post itself, so that nobody hears of one post twice, whatever tags it gains. */
function tellWatchers(tx: Context, post: Target, filing: Filing, actor_id: number | null): Promise<void> {
  const notice = { path: placePath(post), place: placeOf(post), cause: `post:${post.id}`, actor_id };
  return deliver(
    tx,
    notice,
    sql`SELECT user_id, ${filing.isNew ? 'posted' : 'filed'}::text AS kind FROM (${watchersOf(filing)}) w
      WHERE user_id IS DISTINCT FROM ${post.author_id}`,
  );
}

async function filingOf({ db }: Context, id: number): Promise<Filing> {
  const { tags, kind, space_id } = await db.orm.findOneOrFail(Post, {
    select: { id: true, tags: true, kind: true, space_id: true },
    where: { id },
  });
  return { tags, kinds: [kind], space_id, isNew: true };
}

async function tell(tx: Context, target: Target, news: News): Promise<void> {
  const followers = followersOf(target.post_id, sql`${news.at}::timestamptz`);
  const notice = {
    path: placePath(target),
    place: placeOf(target),
    actor_id: news.actor_id,
    cause: news.cause,
  };
  if (news.what === 'status') {
    return deliver(
      tx,
      { ...notice, detail: news.status },
      sql`SELECT user_id, 'status' AS kind FROM (${followers}) f`,
    );
  }
  if (news.what === 'filed')
    return tellWatchers(tx, target, news.filing, news.filing.isNew ? target.author_id : news.actor_id);
  if (news.what === 'assigned')
    return deliver(tx, notice, sql`SELECT ${news.user_id}::int AS user_id, 'assigned' AS kind`);
  if (news.what === 'answer') {
    const audience = sql`
      SELECT user_id, CASE WHEN user_id = ${target.author_id} THEN 'your_answer' ELSE 'answer' END AS kind
      FROM ((${followers}) UNION SELECT ${target.author_id}::int) f`;
    return deliver(tx, { ...notice, cause: `answer:${target.id}` }, audience);
  }
  const cause = `${target.noun}:${target.id}`;
  const ids = await newlyMentioned(tx, target, cause, news.what === 'edited');
  const mentioned = sql`SELECT unnest(${ids}::int[]) AS user_id, 'mention'::text AS kind`;
  const isNewComment = news.what === 'written' && target.noun === 'comment';
  const audience = isNewComment ? commentAudience(target, mentioned, followers) : mentioned;
  const byAuthor = { ...notice, cause, actor_id: target.author_id };
  await deliver(tx, byAuthor, audience);
  if (target.noun !== 'post' || news.what !== 'written') return;
  const staff = sql`
    SELECT s.id AS user_id, 'confidential' AS kind FROM users s, posts p
    WHERE s.role <> 'member' AND p.id = ${target.id} AND ${isConfidential('p')}`;
  await deliver(tx, byAuthor, staff);
  await tellWatchers(tx, target, await filingOf(tx, target.id), target.author_id);
}

export const fanOut = job<News>({
  name: 'notify',
  run: (context, news) =>
    context.transaction(async (tx) => {
      const target = await lookUpTarget(tx, news);
      if (target) await tell(tx, target, news);
    }),
});

/** Only queues the work, so that writing on a post costs the same however many follow it. */
const announce = (tx: Context, { post_id, comment_id }: Place, happening: Happening): Promise<void> =>
  tx.enqueue(fanOut, {
    ...happening,
    post_id,
    comment_id,
    at: new Date().toISOString(),
    actor_id: tx.actor.user?.id ?? null,
    cause: randomUUID(),
  });

/** A renamed tag and an undo bring nobody a new post. */
async function announceFiling(tx: Context, change: Change, gained: Partial<Filing>): Promise<void> {
  const filing = { tags: [], kinds: [], isNew: false, ...gained };
  if (change.cause === null && (await tx.db.first(sql`${watchersOf(filing)} LIMIT 1`)))
    await announce(tx, change, { what: 'filed', filing });
}

export const announcements = [
  // A new post has no followers but its author, so a public one that mentions nobody and is not watched needs no job.
  onChange(['post.created'], async (tx, post) => {
    const concernsOthers = await tx.db.first(
      prepared(sql`
      SELECT FROM posts p WHERE id = ${post.post_id} AND (${isConfidential('p')} OR body LIKE '%@%' OR EXISTS (
        SELECT FROM watches WHERE (subject = 'tag' AND name = ANY(p.tags)) OR (subject = 'kind' AND name = p.kind) OR subject IN ('all', 'space')))`),
    );
    if (concernsOthers) await announce(tx, post, { what: 'written' });
  }),
  onChange(['post.tags'], (tx, change) => {
    const [before, after] = [change.old_value, change.new_value] as [string[], string[]];
    return announceFiling(tx, change, { tags: after.filter((tag) => !before.includes(tag)) });
  }),
  onChange(['post.space_id'], (tx, change) =>
    announceFiling(tx, change, { space_id: change.new_value as number }),
  ),
  on('participant.added', (tx, { post_id, user_id, group_id }) =>
    deliver(
      tx,
      { path: postPath(post_id), place: { post_id, comment_id: null } },
      sql`SELECT user_id, 'participant' AS kind FROM (
        SELECT ${user_id}::int AS user_id UNION SELECT user_id FROM memberships WHERE group_id = ${group_id}) added`,
    ),
  ),
  onChange(['post.kind'], (tx, change) =>
    announceFiling(tx, change, { kinds: [change.new_value as string] }),
  ),
  onChange(
    ['post.confidential'],
    async (tx, change) => !change.new_value && announceFiling(tx, change, await filingOf(tx, change.post_id)),
  ),
  onChange(['comment.created'], (tx, comment) => announce(tx, comment, { what: 'written' })),
  onChange(
    ['post.visibility', 'comment.visibility'],
    async (tx, change) => isApproval(change) && announce(tx, change, { what: 'written' }),
  ),
  onChange(['post.body', 'comment.body'], (tx, change) => announce(tx, change, { what: 'edited' })),
  onChange(['post.status'], (tx, change) =>
    announce(tx, change, { what: 'status', status: change.new_value as PostStatus }),
  ),
  onChange(
    ['post.assignee_id'],
    async (tx, { new_value: user_id, ...change }) =>
      typeof user_id === 'number' && announce(tx, change, { what: 'assigned', user_id }),
  ),
  onChange(
    ['post.accepted_comment_id'],
    async (tx, { post_id, new_value: comment_id }) =>
      typeof comment_id === 'number' && announce(tx, { post_id, comment_id }, { what: 'answer' }),
  ),
];
