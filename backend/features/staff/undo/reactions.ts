// Takes back a member's or a credential's votes, likes and stars.
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { Place } from '../../forum/comments/index.js';
import { react, reaction } from '../../forum/reactions/index.js';
import { asIfUnmerged, supportThroughDuplicates } from '../moderation/index.js';
import { reversalOf, type Row } from './trail.js';
import { isSweeping, originOf, type Outcome, type Undoing } from './undo.js';

/** A post, a comment, or with `reaction` the member's reaction to either. */
export type Touched = Place & { reaction: string | null };

/** What a sweep takes: the votes and likes that stand. One that merges carried on is taken where it was given. */
export const votesOf = ({ db }: Context, { undo: { user_id, credential_id } }: Undoing): Promise<Touched[]> =>
  db.rows(sql`
    SELECT * FROM (
      SELECT duplicate_id AS post_id, NULL::int AS comment_id, 'reaction.support' AS reaction,
        (SELECT max(id) FROM activity WHERE post_id = duplicate_id AND type = 'post.duplicate_of') AS merged
      FROM merged_supports WHERE user_id = ${user_id}
      UNION ALL SELECT post_id, NULL, 'reaction.' || reaction, NULL FROM post_reactions WHERE user_id = ${user_id} AND reaction <> 'star'
      UNION ALL SELECT post_id, id, 'reaction.like', NULL FROM comment_likes JOIN comments ON id = comment_id WHERE user_id = ${user_id}
    ) v WHERE ${credential_id === null} OR ${credential_id} = (
      SELECT credential_id FROM activity a
      WHERE (a.post_id, a.type, a.actor_id) = (v.post_id, v.reaction, ${user_id}) AND a.comment_id IS NOT DISTINCT FROM v.comment_id
        AND a.undo_id IS NULL ORDER BY id DESC LIMIT 1)
    ORDER BY merged`);

export async function undoReaction(
  tx: Context,
  undoing: Undoing,
  touched: Touched,
  rows: Row[],
): Promise<Outcome[]> {
  const { post_id, comment_id } = touched;
  const { user_id, reverses_id } = undoing.undo;
  const field = reaction.parse(touched.reaction?.replace('reaction.', ''));
  let active = false;
  if (!isSweeping(undoing)) {
    const reversal = reversalOf(undoing, rows);
    if (reversal && !reversal.back) return [{ field, reason: 'changed_since' }];
    if (!reversal?.back || reversal.back.value === rows.at(-1)?.new_value) return [];
    active = reversal.back.value === true;
  }

  async function reverse(): Promise<void> {
    await react(tx, { post_id, comment_id, user_id, reaction: field, active }, originOf(undoing));
    if (field === 'support' && !active && !reverses_id) await supportThroughDuplicates(tx, post_id, user_id);
  }
  if (!undoing.dry_run) await (field === 'support' ? asIfUnmerged(tx, post_id, reverse) : reverse());
  return [{ field }];
}
