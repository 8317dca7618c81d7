// An undo hides a post or comment by adding its id to `sweep_ids`. The text is on show again when none is left.
import type { Context } from '../../../core/index.js';
import { all, raw, sql, type Sql } from '../../../platform/database/index.js';
import { changeComments, placeOf, type Place } from '../../forum/comments/index.js';
import { changePosts, isOnShow, type State, type Writing } from '../../forum/posts/index.js';
import { madeBy } from '../moderation/index.js';
import { settleReports } from '../reports/index.js';
import { isSweeping, originOf, toUndo, type Outcome, type Undoing } from './undo.js';

type Noun = 'post' | 'comment';

interface Text extends Place, Pick<Writing, 'held' | 'sweep_ids'> {
  /** A moderator hid it by itself, or showed it after an undo had hidden it. */
  decided: boolean;
}

const inActivity = (noun: Noun, which: Sql): Sql =>
  sql`SELECT ${raw(noun)}_id FROM activity WHERE starts_with(type, ${noun}) AND ${which}`;

/** Over a post or a comment `w`: the credential created it, or made one of its versions. */
export const writtenThrough = (credentialId: Sql, noun: Noun): Sql => sql`
  w.id = ANY(ARRAY(SELECT id FROM ${raw(noun)}s WHERE credential_id = ${credentialId}
    UNION ALL ${inActivity(noun, sql`credential_id = ${credentialId} AND version IS NOT NULL`)}))`;

function reachedBy(undoing: Undoing, noun: Noun): Sql {
  const { id, reverses_id, credential_id, user_id, actor_id, restores } = undoing.undo;
  const touched = inActivity(noun, sql`${toUndo(undoing)} AND type ~ '(created|visibility|sweep_ids)$'`);
  if (restores)
    return sql`w.id IN (${touched} UNION SELECT id FROM ${raw(noun)}s WHERE sweep_ids <> '{}' AND ${reverses_id} = ANY(sweep_ids))`;
  if (isSweeping(undoing))
    return all(
      sql`w.id IN (${madeBy(user_id, `${noun}s`)}) AND ${id} <> ALL(sweep_ids)`,
      credential_id && writtenThrough(sql`${credential_id}`, noun),
    );
  // Staff's undo covers what the owner's hides already, so that the owner cannot bring it back.
  return sql`w.id IN (${touched}) AND NOT sweep_ids && ARRAY(
    SELECT id FROM undos WHERE (user_id, credential_id, actor_id) = (${user_id}, ${credential_id}, ${actor_id}) AND sweep_id IS NULL)`;
}

export function textsOf({ db }: Context, undoing: Undoing): Promise<Text[]> {
  const select = (noun: Noun, post: string, comment: string): Sql => sql`
    SELECT ${raw(post)} AS post_id, ${raw(comment)} AS comment_id, held, sweep_ids,
      sweep_ids = '{}' AND NOT held AND (NOT ${isOnShow('w')} OR ${!isSweeping(undoing)} AND EXISTS (
        SELECT FROM activity a WHERE a.post_id = ${raw(post)} AND a.comment_id IS NOT DISTINCT FROM ${raw(comment)}
          AND a.type = ${`${noun}.visibility`} AND a.old_value = '"swept"' AND a.cause IS NULL)) AS decided,
      ${isOnShow('w')} AS shown
    FROM ${raw(noun)}s w WHERE deleted_at IS NULL AND ${reachedBy(undoing, noun)}`;
  // One that is as the undo would leave it needs no mention.
  const isOpen = undoing.undo.restores
    ? sql`${undoing.undo.reverses_id} = ANY(sweep_ids) OR (decided AND NOT shown)`
    : sql`shown OR NOT decided`;
  return db.rows(sql`
    SELECT * FROM (${select('post', 'w.id', 'NULL::int')} UNION ALL ${select('comment', 'w.post_id', 'w.id')}) texts
    WHERE ${isOpen} ORDER BY 1, 2`);
}

async function cover(tx: Context, undoing: Undoing, texts: Text[]): Promise<void> {
  const { id, restores, reverses_id, actor_id, user_id } = undoing.undo;
  function decide(writing: State<Writing>): Partial<State<Writing>> {
    const sweep_ids = restores
      ? writing.sweep_ids.filter((other) => other !== reverses_id)
      : [...writing.sweep_ids, id];
    return { sweep_ids, visibility: writing.held ? 'held' : sweep_ids.length > 0 ? 'swept' : 'shown' };
  }
  const posts = texts.flatMap(({ post_id, comment_id }) => (comment_id ? [] : post_id));
  const comments = texts.flatMap(({ comment_id }) => comment_id ?? []);
  await changePosts(tx, posts, decide, originOf(undoing));
  await changeComments(tx, comments, decide, originOf(undoing));
  // Who sweeps their own texts can bring them back, so the reports about them stay.
  if (isSweeping(undoing) && actor_id !== user_id)
    await settleReports(
      tx,
      sql`comment_id = ANY(${comments}) OR (comment_id IS NULL AND post_id = ANY(${posts}))`,
    );
}

export async function undoTexts(tx: Context, undoing: Undoing): Promise<Outcome[]> {
  const texts = await textsOf(tx, undoing);
  const open = texts.filter(({ decided }) => !decided);
  if (!undoing.dry_run) await cover(tx, undoing, open);
  return texts.map((text) => ({
    ...placeOf(text),
    field: 'visibility',
    ...(text.decided && { reason: 'changed_since' }),
  }));
}
