// An undo hides a post or comment by adding its id to `sweep_ids`. The text is on show again when none is left.
import type { Context } from '../../../core/index.js';
import { all, raw, sql, type Sql } from '../../../platform/database/index.js';
import { changeComments, type Place } from '../../forum/comments/index.js';
import { changePosts, type State, type Writing } from '../../forum/posts/index.js';
import { settleReports } from '../reports/index.js';
import { originOf, toUndo, type Outcome, type Undoing } from './undo.js';

const inActivity = (noun: string, which: Sql): Sql =>
  sql`SELECT ${raw(noun)}_id FROM activity WHERE starts_with(type, ${noun}) AND ${which}`;

/** Over a post or a comment `w`: the credential created it, or made one of its versions. */
export const writtenThrough = (credentialId: Sql, noun: string): Sql => sql`
  w.id = ANY(ARRAY(SELECT id FROM ${raw(noun)}s WHERE credential_id = ${credentialId}
    UNION ALL ${inActivity(noun, sql`credential_id = ${credentialId} AND version IS NOT NULL`)}))`;

function reachedBy(undoing: Undoing, noun: string): Sql {
  const { reverses_id, credential_id, user_id, actor_id, restores, sweep_id } = undoing.undo;
  if (restores) return sql`sweep_ids <> '{}' AND ${reverses_id} = ANY(sweep_ids)`;
  if (sweep_id)
    return all(sql`author_id = ${user_id}`, credential_id && writtenThrough(sql`${credential_id}`, noun));
  return sql`w.id IN (${inActivity(noun, sql`${toUndo(undoing)} AND type ~ '(created|visibility|sweep_ids)$'`)}) AND NOT sweep_ids && ARRAY(
    SELECT id FROM undos WHERE (user_id, credential_id, actor_id) = (${user_id}, ${credential_id}, ${actor_id}) AND sweep_id IS NULL)`;
}

export const textsOf = ({ db }: Context, undoing: Undoing): Promise<Place[]> =>
  db.rows(sql`
    SELECT id AS post_id, NULL::int AS comment_id FROM posts w WHERE deleted_at IS NULL AND ${reachedBy(undoing, 'post')}
    UNION ALL SELECT post_id, id FROM comments w WHERE deleted_at IS NULL AND ${reachedBy(undoing, 'comment')} ORDER BY 1, 2`);

export async function undoTexts(tx: Context, undoing: Undoing): Promise<Outcome[]> {
  const { id, sweep_id, restores, reverses_id } = undoing.undo;
  function decide(writing: State<Writing>): Partial<State<Writing>> {
    // What a moderator hid by itself is left out, so that no reversal shows it again.
    if (writing.visibility === 'hidden') return {};
    const others = writing.sweep_ids.filter((other) => other !== reverses_id);
    const sweep_ids = restores ? others : [...new Set([...others, id])];
    return { sweep_ids, visibility: writing.held ? 'held' : sweep_ids.length > 0 ? 'swept' : 'shown' };
  }
  const texts = await textsOf(tx, undoing);
  const posts = texts.flatMap(({ post_id, comment_id }) => (comment_id ? [] : post_id));
  const comments = texts.flatMap(({ comment_id }) => comment_id ?? []);
  if (sweep_id && !restores)
    await settleReports(
      tx,
      sql`comment_id = ANY(${comments}) OR (comment_id IS NULL AND post_id = ANY(${posts}))`,
    );
  return [
    ...(await changePosts(tx, posts, decide, originOf(undoing))),
    ...(await changeComments(tx, comments, decide, originOf(undoing))),
  ]
    .filter(({ type }) => type.endsWith('.sweep_ids'))
    .map(({ post_id, comment_id }) => ({ post_id, comment_id, field: 'visibility' }));
}
