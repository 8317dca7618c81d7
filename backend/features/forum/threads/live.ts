import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import {
  download,
  eventStream,
  isStaffInBrowser,
  on,
  operation,
  readersInBrowser,
  type Context,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { visibleInThread } from '../comments/index.js';
import { findVisiblePost, postId, mayRead } from '../posts/index.js';

// Sooner than a proxy gives up on a silent connection.
const KEEP_ALIVE_MS = 25_000;
// A burst of comments costs each reader one reload.
const PAUSE_MS = 1000;

const topicOf = (id: number): string => `post:${id}`;

export const announceThread = ({ live, db }: Context, id: number): Promise<void> =>
  live.publish(db, topicOf(id));

export const announceChanges = on('activity', async (tx, { changes }) => {
  const news = changes.filter(
    ({ type, cause }) => cause !== 'import' && !/^(reaction\.|post\.created)/.test(type),
  );
  for (const id of new Set(news.map(({ post_id }) => post_id))) await announceThread(tx, id);
});

/** As the caller may see it now. A change that they cannot see leaves it the same. */
async function stateOf(
  { db, currentActor }: Context,
  id: number,
): Promise<{ last_comment_id: number | null } | undefined> {
  const actor = await currentActor();
  return db.first(sql`
    SELECT p.version, p.last_activity_at, p.comment_count, p.accepted_comment_id, p.deleted_at,
      ${isStaffInBrowser(actor) ? sql`ARRAY(SELECT id FROM staff_notes WHERE post_id = p.id ORDER BY id)` : sql`NULL`} AS notes,
      (SELECT max(c.edited_at) FROM comments c WHERE c.post_id = p.id AND ${visibleInThread(actor)}) AS last_edit_at,
      (SELECT max(c.id) FROM comments c WHERE c.post_id = p.id AND ${visibleInThread(actor)}) AS last_comment_id
    FROM posts p WHERE p.id = ${id} AND ${mayRead(actor, 'p')}`);
}

async function* changesOf(context: Context, post_id: number): AsyncGenerator<object | null> {
  using watch = context.live.watch(topicOf(post_id), context.signal);
  let told = '';
  while (!watch.closed) {
    const state = await stateOf(context, post_id);
    if (!state) return;
    const stamp = createHash('sha256').update(JSON.stringify(state)).digest('base64url');
    if (stamp !== told) yield { post_id, last_comment_id: state.last_comment_id, stamp };
    told = stamp;
    await sleep(PAUSE_MS);
    while (!(await watch.changed(KEEP_ALIVE_MS)) && !watch.closed) yield null;
  }
}

export const watchThread = operation({
  name: 'thread_watch',
  summary:
    'Server-sent events with the id of the last comment: one at once, and one whenever the thread changes, each with another `stamp`.',
  route: 'GET /posts/:post_id/live',
  access: readersInBrowser,
  effect: 'read',
  background: true,
  input: z.object({ post_id: postId }),
  output: download,
  async run(context, { post_id }) {
    await findVisiblePost(context, post_id);
    return eventStream(changesOf(context, post_id));
  },
});
