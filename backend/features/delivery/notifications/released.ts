import { job, on } from '../../../core/index.js';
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

/** The cause names the post and the milestone, so nobody hears of one fix twice. */
export const tellOfRelease = job<{ milestone_id?: number; post_id?: number; actor_id: number | null }>({
  name: 'notify-release',
  async run(context, { milestone_id, post_id, actor_id }) {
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
      const audience = sql`SELECT user_id, 'released' AS kind FROM (${followersOf(post.id, sql`now()`)}) f`;
      await context.transaction((tx) => deliver(tx, notice, audience));
    }
  },
});

export const releaseAnnouncements = [
  on('milestone.released', (tx, { milestone_id }) =>
    tx.enqueue(tellOfRelease, { milestone_id, actor_id: tx.actor.user?.id ?? null }),
  ),
  // A post may be resolved, or put in its milestone, only after the release.
  onChange(['post.status', 'post.milestone_id'], async (tx, { post_id, actor_id }) => {
    if (await tx.db.first(sql`SELECT 1 FROM posts p WHERE p.id = ${post_id} AND ${fixedIn} IS NOT NULL`))
      await tx.enqueue(tellOfRelease, { post_id, actor_id });
  }),
];
