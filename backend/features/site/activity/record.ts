import { on, type Context, type Subscriber } from '../../../core/index.js';
import { prepared, raw, sql } from '../../../platform/database/index.js';
import type { Activity, ActivityType } from './activity.js';

/** A change as its subscribers hear of it, with the author of the post or comment. */
export type Change = Omit<Activity, 'id' | 'position' | 'former_actor'> & {
  author_id: number | null;
  /** Of a new post or comment, so that its subscribers need not each read it. It is not stored here. */
  body?: string;
};

declare module '../../../core/events.js' {
  interface Events {
    /** These were made together, and are stored. */
    activity: { changes: Change[] };
  }
}

const COLUMNS = raw(`type, post_id, comment_id, version, old_value, new_value,
  actor_id, credential_id, via_agent, cause, reason, undo_id, created_at`);

/** Stores the changes and tells the subscribers. Unless a change says otherwise, the caller made it just now. */
export async function recordActivity(
  tx: Context,
  given: (Pick<Change, 'type' | 'post_id'> & Partial<Change>)[],
): Promise<Change[]> {
  if (given.length === 0) return [];
  const { user, bearer } = tx.actor;
  const now = new Date();
  const stored = given.map((change) => ({
    type: change.type,
    post_id: change.post_id,
    comment_id: change.comment_id ?? null,
    author_id: change.author_id ?? null,
    version: change.version ?? null,
    old_value: change.old_value ?? null,
    new_value: change.new_value ?? null,
    actor_id: change.actor_id === undefined ? (user?.id ?? null) : change.actor_id,
    credential_id: bearer?.id ?? null,
    via_agent: change.via_agent ?? bearer !== null,
    cause: change.cause ?? null,
    reason: change.reason ?? null,
    undo_id: change.undo_id ?? null,
    created_at: change.created_at ?? now,
  }));
  await tx.db.runAhead(
    prepared(sql`
    INSERT INTO activity (${COLUMNS})
    SELECT ${COLUMNS} FROM json_populate_recordset(NULL::activity, ${JSON.stringify(stored)})`),
  );
  const changes = stored.map((change, index): Change => ({ ...change, body: given[index]?.body }));
  await tx.emit('activity', { changes });
  return changes;
}

/**
 * Hears once of each post or comment that had a change of these types. An import is history, and far too much
 * to hear of one by one: whoever needs it subscribes to `activity` itself.
 */
export const onChange = (
  types: readonly ActivityType[],
  handle: (tx: Context, change: Change) => Promise<unknown>,
): Subscriber<'activity'> =>
  on('activity', async (tx, { changes }) => {
    const heard = changes.filter(({ type, cause }) => cause !== 'import' && types.includes(type));
    const subjects = new Map(heard.map((change) => [`${change.post_id}.${change.comment_id}`, change]));
    for (const change of subjects.values()) await handle(tx, change);
  });
