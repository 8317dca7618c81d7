import { z } from 'zod';
import { operation, staffInBrowser, timeArgument } from '../../../core/index.js';
import { all, sql } from '../../../platform/database/index.js';
import { idsOf, portions } from '../../../platform/lists.js';
import { recordAudit } from '../../site/audit/index.js';
import { changePosts, checkSpaceFilter, postFilters } from '../../forum/posts/index.js';
import { queueQuery } from './queue.js';

/** Each batch is a transaction of its own, so that nobody waits long for a post. */
const AT_ONCE = 200;

/** Over `posts p`: it was set aside, and has not been changed since. */
const isAside = sql`(
  SELECT cause FROM activity WHERE post_id = p.id AND comment_id IS NULL AND type NOT LIKE 'reaction.%' ORDER BY id DESC LIMIT 1
) = 'set_aside'`;

export const setAside = operation({
  name: 'triage_set_aside',
  summary:
    'Mark as triaged all posts in the inbox that have been quiet since a time, as after an import. It tells nobody, and moves no post.',
  route: 'POST /triage/set-aside',
  access: staffInBrowser,
  effect: 'idempotent',
  input: z.object({
    before: timeArgument.describe('ISO 8601. Posts whose last activity is earlier.'),
    aside: z.boolean().default(true).describe('False brings back those that were set aside.'),
    kind: postFilters.kind,
    tag: postFilters.tag,
    space: postFilters.space,
  }),
  output: z.object({ posts: z.int() }),
  async run(context, { before, aside, ...filters }) {
    await checkSpaceFilter(context, filters);
    const { select, where } = queueQuery(
      context.actor,
      { ...filters, triaged: !aside, needs_info: false },
      sql`SELECT p.id FROM posts p`,
    );
    const found = await context.db.rows<{ id: number }>(
      sql`${select} WHERE ${all(where, sql`p.last_activity_at < ${before}`, !aside && isAside)}`,
    );
    let posts = 0;
    for (const ids of portions(idsOf(found), AT_ONCE)) {
      const changes = await changePosts(
        context,
        ids,
        (post) => (post.last_activity_at < new Date(before) ? { triaged: aside } : {}),
        { cause: 'set_aside' },
      );
      posts += changes.length;
    }
    if (posts > 0) await recordAudit(context, aside ? 'triage.set_aside' : 'triage.bring_back', { posts });
    return { posts };
  },
});
