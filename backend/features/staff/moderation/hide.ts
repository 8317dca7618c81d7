import { z } from 'zod';
import {
  filledText,
  Forbidden,
  hasRole,
  operation,
  staffInBrowser,
  type Context,
  type Member,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import {
  changeTarget,
  commentId,
  findTarget,
  placeOf,
  placePath,
  type Target,
  type TargetId,
} from '../../forum/comments/index.js';
import { notify } from '../../delivery/notifications/index.js';
import { isHidden, postId } from '../../forum/posts/index.js';
import { noteToReporters, REMARK_CHARACTERS, reportsOn, settleReports } from '../reports/index.js';

export const reason = filledText(REMARK_CHARACTERS).optional().describe('The member is told it.');

const Shown = z.object({ post_id: z.int(), comment_id: z.int().nullable(), hidden: z.boolean() });
type Shown = z.infer<typeof Shown>;

// A decision about this one text ends its wait for approval, and no sweep's undoing overturns it.
const hide = (
  context: Context,
  { reason, note, ...which }: TargetId & { reason?: string; note: string },
): Promise<Shown> =>
  context.transaction(async (tx) => {
    const target = await findTarget(tx, which, { lock: true });
    const changes = await changeTarget(tx, target, { visibility: 'hidden', sweep_ids: [] }, { reason });
    await settleReports(tx, reportsOn(target), 'action_taken', note);
    if (changes.length > 0)
      await notify(tx, {
        kind: `${target.noun}_hidden`,
        user_ids: [target.author_id],
        path: placePath(target),
        concerns: target.post_id,
        detail: reason,
      });
    return { ...placeOf(target), hidden: true };
  });

/** A moderator does not overturn what a colleague decided about their own text. */
async function checkImpartial({ db, actor: { user } }: Context<Member>, target: Target): Promise<void> {
  if (target.author_id !== user.id || hasRole(user, 'admin') || !isHidden(target)) return;
  const here = sql`post_id = ${target.post_id} AND comment_id IS NOT DISTINCT FROM ${target.comment_id}`;
  const byOther = await db.first(sql`
    SELECT FROM activity WHERE ${here} AND type ~ '(visibility|sweep_ids)$' AND actor_id IS DISTINCT FROM ${user.id}
      AND id > ALL(SELECT id FROM activity WHERE ${here} AND type LIKE '%.visibility' AND new_value = '"shown"')`);
  if (byOther) throw new Forbidden('moderation:own_text');
}

const restore = (context: Context<Member>, which: TargetId): Promise<Shown> =>
  context.transaction(async (tx) => {
    const target = await findTarget(tx, which, { lock: true });
    await checkImpartial(tx, target);
    await changeTarget(tx, target, { visibility: 'shown', sweep_ids: [] });
    if (target.held)
      await notify(tx, {
        kind: `${target.noun}_approved`,
        user_ids: [target.author_id],
        path: placePath(target),
        concerns: target.post_id,
      });
    return { ...placeOf(target), hidden: false };
  });

const byStaff = { access: staffInBrowser, effect: 'idempotent', output: Shown } as const;

export const hidePost = operation({
  ...byStaff,
  name: 'post_hide',
  summary:
    'Hide a post and its thread from all but its author and staff, or turn a held one down. The author is told the reason.',
  route: 'POST /posts/:post_id/hide',
  input: z.object({ post_id: postId, reason, note: noteToReporters }),
  run: hide,
});

export const restorePost = operation({
  ...byStaff,
  name: 'post_restore',
  summary: 'Show a hidden post again, or approve a held one.',
  route: 'POST /posts/:post_id/restore',
  input: z.object({ post_id: postId }),
  run: restore,
});

export const hideComment = operation({
  ...byStaff,
  name: 'comment_hide',
  summary:
    'Hide a comment from all but its author and staff, or turn a held one down. The author is told the reason.',
  route: 'POST /comments/:comment_id/hide',
  input: z.object({ comment_id: commentId, reason, note: noteToReporters }),
  run: hide,
});

export const restoreComment = operation({
  ...byStaff,
  name: 'comment_restore',
  summary: 'Show a hidden comment again, or approve a held one.',
  route: 'POST /comments/:comment_id/restore',
  input: z.object({ comment_id: commentId }),
  run: restore,
});
