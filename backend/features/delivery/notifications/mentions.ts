import type { Context } from '../../../core/index.js';
import { raw, sql } from '../../../platform/database/index.js';
import { mentionsOf, readingsOf } from '../../../platform/markdown/index.js';
import { User } from '../../people/accounts/index.js';
import type { Target } from '../../forum/comments/index.js';
import { accountsNamed, isOnFirstDay } from '../../forum/posts/index.js';
import { groupsOfColumn, STAFF } from '../../people/groups/index.js';

async function mostMentions({ db, config: { rates } }: Context, authorId: number): Promise<number> {
  if (rates.enforce === 'off') return Infinity;
  const author = await db.orm.findOneBy(User, { id: authorId });
  return author && !isOnFirstDay(author) ? rates.mentions_per_text : rates.first_day_mentions_per_text;
}

/** An imported text has told nobody of its mentions, and an edit of it must not either. */
async function firstMentions({ db }: Context, { noun, id }: Target): Promise<string[]> {
  const first = await db.first<{ body: string }>(sql`
    SELECT body FROM ${raw(`${noun}_revisions WHERE ${noun}_id`)} = ${id} ORDER BY version LIMIT 1`);
  return mentionsOf(first?.body ?? '');
}

/** The members of the groups that a text names, if its writer is staff or belongs to them. */
async function inNamedGroups(
  { db }: Context,
  names: string[],
  authorId: number,
  most: number,
): Promise<number[]> {
  const slugs = names.flatMap(readingsOf).map((name) => name.toLowerCase());
  const members = await db.rows<{ user_id: number }>(sql`
    WITH named AS (
      SELECT g.id FROM groups g, users writer WHERE g.slug = ANY(${slugs}) AND g.id >= ${STAFF} AND writer.id = ${authorId}
        AND (writer.role <> 'member' OR g.id = ANY(${groupsOfColumn('writer.id')}))
      ORDER BY g.id LIMIT ${Math.min(most, slugs.length)})
    SELECT user_id FROM memberships WHERE group_id IN (SELECT id FROM named)
    UNION SELECT id FROM users WHERE role <> 'member' AND ${STAFF} IN (SELECT id FROM named)`);
  return members.map(({ user_id }) => user_id);
}

/** The ids of the members whom a text mentions and who have not been told. The cap holds over all its edits. */
export async function newlyMentioned(
  tx: Context,
  target: Target,
  cause: string,
  edited: boolean,
): Promise<number[]> {
  const names = new Set(mentionsOf(target.body));
  if (edited && names.size > 0) for (const name of await firstMentions(tx, target)) names.delete(name);
  if (names.size === 0 || !target.author_id) return [];

  const told = await tx.db.rows<{ user_id: number }>(
    sql`SELECT user_id FROM notifications WHERE cause = ${cause} AND kind = 'mention'`,
  );
  const room = (await mostMentions(tx, target.author_id)) - told.length;
  const people = (await accountsNamed(tx, [...names])).filter(({ kind }) => kind === 'person');
  const ids = new Set(people.map(({ id }) => id));
  for (const id of [target.author_id, ...told.map(({ user_id }) => user_id)]) ids.delete(id);
  const most = Math.max(room, 0);
  const grouped = await inNamedGroups(tx, [...names], target.author_id, most);
  return [...new Set([...[...ids].slice(0, most), ...grouped])];
}
