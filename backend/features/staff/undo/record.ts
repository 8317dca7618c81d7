// An undo's own row, its entry in the audit log, and the word to the member whom it concerns.
import type { Context, Member } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { User } from '../../people/accounts/index.js';
import { placePath } from '../../forum/comments/index.js';
import { notify } from '../../delivery/notifications/index.js';
import { findOnRecord } from '../moderation/index.js';
import { Undo, type Outcome } from './undo.js';

export interface Order extends Pick<Undo, 'user_id' | 'credential_id'> {
  sweep?: boolean;
  reversed?: Undo;
  since?: Date;
  dry_run?: boolean;
  reason?: string;
}

export const draftOf = ({ user }: Member, { user_id, credential_id, reversed }: Order): Undo => ({
  id: 0,
  user_id,
  credential_id,
  sweep_id: reversed?.sweep_id ?? null,
  reverses_id: reversed?.id ?? null,
  restores: reversed?.restores === false,
  actor_id: user.id,
  post_count: 0,
  comment_count: 0,
  pages: [],
  milestones: [],
  created_at: new Date(),
});

export async function begin({ db, actor }: Context<Member>, order: Order): Promise<Undo> {
  const { user_id, credential_id, sweep = false } = order;
  // Asked for again, the sweep that stands takes in what is new, so that one reversal brings all back.
  const standing = await db.first<Undo>(sql`
    SELECT * FROM undos u WHERE ${sweep} AND user_id = ${user_id} AND credential_id IS NOT DISTINCT FROM ${credential_id}
      AND sweep_id IS NOT NULL AND NOT restores AND NOT EXISTS (SELECT FROM undos WHERE reverses_id = u.id)`);
  // Once somebody else has swept a member, it is not that member's own sweep to reverse.
  if (standing) return actor.user.id === user_id ? standing : { ...standing, actor_id: actor.user.id };
  const draft: Partial<Undo> = { ...draftOf(actor, order), id: undefined };
  const undo = await db.orm.save(Undo, draft);
  return sweep ? { ...undo, sweep_id: undo.id } : undo;
}

export async function finish(tx: Context, undo: Undo, outcomes: Outcome[], reason?: string): Promise<void> {
  const { user_id, credential_id: token, sweep_id, reverses_id, restores } = undo;
  const texts = outcomes.filter(({ field, reason }) => field === 'visibility' && !reason);
  const comments = texts.filter(({ comment_id }) => comment_id).length;
  const posts = texts.length - comments;
  const [post_count, comment_count] = [undo.post_count + posts, undo.comment_count + comments];
  await tx.db.orm.save(Undo, { ...undo, post_count, comment_count });
  if (sweep_id && !token) await tx.db.orm.update(User, user_id, { bio_hidden: !restores });

  const { post_id, comment_id = null } = texts[0] ?? {};
  if (post_id && !restores)
    await notify(tx, {
      kind: 'texts_hidden',
      user_ids: [user_id],
      path: placePath({ post_id, comment_id }),
      concerns: post_id,
      detail: reason,
    });
  const [made, reversed] = sweep_id
    ? (['sweep', 'undo_sweep'] as const)
    : (['undo_token', 'reverse_undo'] as const);
  const details = sweep_id ? { token, posts, comments, reason } : { token };
  const { deleted, username } = await findOnRecord(tx, user_id);
  await recordAudit(tx, `member.${reverses_id ? reversed : made}`, {
    ...details,
    ...(deleted ? { name: username } : { user_id }),
  });
}
