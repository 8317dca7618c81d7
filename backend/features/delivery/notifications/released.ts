import { job, on, type Context } from '../../../core/index.js';
import { all, sql } from '../../../platform/database/index.js';
import { fixedIn, postPath } from '../../forum/posts/index.js';
import { onChange } from '../../site/activity/index.js';
import { followersOf } from './follow.js';
import { deliver } from './notify.js';

interface Fixed {
  id: number;
  milestone_id: number;
  milestone: string;
}

interface Release {
  milestone_id?: number;
  post_id?: number;
  /** Only this duplicate's followers are told. */
  duplicate_id?: number;
  actor_id: number | null;
}

/** The cause names the post and the milestone, so nobody hears of one fix twice. It shows only while it is true. */
export const tellOfRelease = job<Release>({
  name: 'notify-release',
  async run(context, { milestone_id, post_id, duplicate_id, actor_id }) {
    const posts = await context.db.rows<Fixed>(sql`
      SELECT p.id, p.milestone_id, ${fixedIn} AS milestone FROM posts p
      WHERE ${all(milestone_id && sql`p.milestone_id = ${milestone_id}`, post_id && sql`p.id = ${post_id}`)}
        AND ${fixedIn} IS NOT NULL ORDER BY p.id`);
    for (const post of posts) {
      const notice = {
        path: postPath(post.id),
        place: { post_id: post.id, comment_id: null },
        cause: `released:${post.milestone_id}:${post.id}`,
        detail: post.milestone,
        actor_id,
      };
      const audience = sql`SELECT user_id, 'released' AS kind FROM (${followersOf(duplicate_id ?? post.id, sql`now()`)}) f`;
      await context.transaction((tx) => deliver(tx, notice, audience));
    }
  },
});

async function tellIfFixed(tx: Context, release: Release): Promise<void> {
  if (await tx.db.first(sql`SELECT FROM posts p WHERE p.id = ${release.post_id} AND ${fixedIn} IS NOT NULL`))
    await tx.enqueue(tellOfRelease, release);
}

export const releaseAnnouncements = [
  on('milestone.released', (tx, { milestone_id }) =>
    tx.enqueue(tellOfRelease, { milestone_id, actor_id: tx.actor.user?.id ?? null }),
  ),
  // A post may be resolved, or put in its milestone, only after the release.
  onChange(['post.status', 'post.milestone_id'], (tx, { post_id, actor_id }) =>
    tellIfFixed(tx, { post_id, actor_id }),
  ),
  onChange(
    ['post.duplicate_of'],
    async (tx, { post_id: duplicate_id, new_value: post_id, actor_id }) =>
      typeof post_id === 'number' && tellIfFixed(tx, { post_id, duplicate_id, actor_id }),
  ),
];
