import { z } from 'zod';
import {
  Conflict,
  done,
  id,
  membersInBrowser,
  NotFound,
  operation,
  type Context,
  type Member,
} from '../../../core/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { commentId, findTarget, placeOf, type TargetId } from '../comments/index.js';
import { checkAuthorOrStaff, postId } from '../posts/index.js';
import { forgetVersions } from './forget.js';

const erase = (
  context: Context<Member>,
  input: TargetId & { version: number },
): Promise<z.infer<typeof done>> =>
  context.transaction(async (tx) => {
    const { version } = input;
    const target = await findTarget(tx, input, { lock: true });
    checkAuthorOrStaff(tx.actor, target);
    if (version === target.version) throw new Conflict('moderation:current_version');
    if (!(await forgetVersions(tx, target, version))) throw new NotFound('moderation:no_version');
    await recordAudit(tx, `${target.noun}.erase_revision`, {
      ...placeOf(target),
      user_id: target.author_id,
      version,
    });
    return { ok: true };
  });

const erasing = { access: membersInBrowser, effect: 'delete', output: done, run: erase } as const;

export const erasePostRevision = operation({
  ...erasing,
  name: 'post_revision_erase',
  summary:
    'Erase an earlier version of a post for good, such as one that held a secret. For its author and staff.',
  route: 'DELETE /posts/:post_id/revisions/:version',
  input: z.object({ post_id: postId, version: id }),
});

export const eraseCommentRevision = operation({
  ...erasing,
  name: 'comment_revision_erase',
  summary: 'Erase an earlier version of a comment for good. For its author and staff.',
  route: 'DELETE /comments/:comment_id/revisions/:version',
  input: z.object({ comment_id: commentId, version: id }),
});
