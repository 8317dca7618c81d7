// What the page /triage shows and does, one post at a time.
import { z } from 'zod';
import {
  done,
  fetchPage,
  idempotencyKey,
  operation,
  staffInBrowser,
  type Context,
  type Member,
} from '../../../core/index.js';
import { all, raw, sql } from '../../../platform/database/index.js';
import { commentBody, createComment } from '../../forum/comments/index.js';
import {
  checkSpaceFilter,
  findVisiblePost,
  postFilters,
  postId,
  PostSummary,
  presentSummary,
  selectPostSummaries,
  type Post,
  type PostFilters,
  type SummaryRow,
} from '../../forum/posts/index.js';
import { applyTriage, triageEntry } from './change.js';
import { Hints, hintsFor } from './hints.js';
import { queueQuery } from './queue.js';
import { repliesTo, Reply } from './replies.js';

const SHOWN_BEFORE = 2;
const SHOWN_AFTER = 9;

const Line = PostSummary.pick({ id: true, title: true, kind: true, created_at: true });

/** The nearest posts of the queue on one side of a post, or with none its first. */
async function neighbours(
  context: Context,
  filters: PostFilters,
  { of, direction, limit }: { of?: Post; direction: 'ASC' | 'DESC'; limit: number },
): Promise<z.input<typeof Line>[]> {
  const query = queueQuery(context.actor, filters, selectPostSummaries);
  const side = raw(`(${Object.keys(query.order.columns).join(', ')}) ${direction === 'ASC' ? '>' : '<'}`);
  const { items } = await fetchPage(
    context,
    { limit },
    {
      ...query,
      where: all(query.where, of && sql`${side} (${of.created_at}::timestamptz, ${of.id}::int)`),
      order: { ...query.order, direction },
      present: (post: SummaryRow) => presentSummary(context, post),
    },
  );
  return items;
}

export const viewInbox = operation({
  name: 'triage_view',
  summary: 'The hints for one post, which unless named is the oldest in the queue, and the posts around it.',
  route: 'page',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({ ...postFilters, post_id: postId.optional() }),
  output: z.object({
    current: Hints.extend({
      post_id: z.int(),
      before: z.array(Line),
      after: z.array(Line),
      replies: z.array(Reply),
    }).nullable(),
  }),
  async run(context, { post_id: named, ...filters }) {
    await checkSpaceFilter(context, filters);
    const post_id = named ?? (await neighbours(context, filters, { direction: 'ASC', limit: 1 }))[0]?.id;
    if (!post_id) return { current: null };
    const post = await findVisiblePost(context, post_id);
    const before = await neighbours(context, filters, { of: post, direction: 'DESC', limit: SHOWN_BEFORE });
    return {
      current: {
        ...(await hintsFor(context, post)),
        post_id,
        before: before.reverse(),
        after: await neighbours(context, filters, { of: post, direction: 'ASC', limit: SHOWN_AFTER }),
        replies: await repliesTo(context, post.author?.username),
      },
    };
  },
});

export const decide = operation({
  name: 'triage_decide',
  summary: 'Triage a post and reply to it: both, or neither.',
  route: 'page',
  access: staffInBrowser,
  effect: 'create',
  input: (limits) =>
    triageEntry(limits).extend({
      reply: commentBody(limits).optional(),
      idempotency_key: idempotencyKey(limits),
    }),
  output: done,
  run: (context: Context<Member>, { reply, idempotency_key, ...entry }) =>
    context.transaction(async (tx) => {
      await applyTriage(tx, entry);
      if (reply) await createComment.run(tx, { post_id: entry.post_id, body: reply, idempotency_key });
      return { ok: true };
    }),
});
