// Who is in which group. It is asked in SQL each time, so that leaving takes effect at once.
import { hasRole, isStaffInBrowser, type Actor, type App } from '../../../core/index.js';
import { quick, raw, sql, type Sql } from '../../../platform/database/index.js';
import { EVERYONE, MEMBERS, STAFF } from './group.js';

const joinedBy = (userId: Sql): Sql =>
  sql`ARRAY(SELECT group_id FROM memberships membership WHERE membership.user_id = ${userId})`;

/** The ids of a caller's groups, as an array. */
export function groupsOf({ user, groupIds = [] }: Actor): Sql {
  if (!user) return sql`${[EVERYONE, ...groupIds]}::int[]`;
  const builtIn = [EVERYONE, MEMBERS, ...(hasRole(user, 'moderator') ? [STAFF] : [])];
  return sql`(${builtIn}::int[] || ${joinedBy(sql`${user.id}`)})`;
}

/** The same for the member whose id is in a column, but for `staff`. */
export const groupsOfColumn = (column: string): Sql =>
  sql`(${[EVERYONE, MEMBERS]}::int[] || ${joinedBy(raw(column))})`;

/** Over `groups g`: whether the caller may learn that it exists. */
export const isKnownTo = (actor: Actor): Sql =>
  isStaffInBrowser(actor)
    ? sql`TRUE`
    : sql`(g.badge OR g.id <= ${STAFF} OR g.id = ANY(${groupsOf({ ...actor, user: actor.bearer ? null : actor.user })}))`;

/** The names of these members' badges, under their usernames. */
export async function badgesByName({ db }: App, userIds: number[]): Promise<Record<string, string[]>> {
  const rows = await db.rows<{ username: string; names: string[] }>(
    quick(sql`
    SELECT u.username, array_agg(g.name ORDER BY g.name) AS names FROM groups g, users u
    WHERE g.badge AND EXISTS (SELECT FROM groups WHERE badge) AND u.id = ANY((SELECT ${userIds}::int[])::int[]) AND g.id = ANY(${joinedBy(sql`u.id`)}) GROUP BY u.id`),
  );
  return Object.fromEntries(rows.map(({ username, names }) => [username, names]));
}

/** As by an administrator's hand. Returns how many were not in it so before. */
export const addToGroups = ({ db }: App, groupIds: number[], userIds: number[]): Promise<number> =>
  db.run(sql`
    INSERT INTO group_members (group_id, user_id, source)
    SELECT g.id, user_id, 'hand' FROM groups g, unnest(${userIds}::int[]) user_id
    WHERE g.id = ANY(${groupIds}) AND g.id > ${STAFF} ON CONFLICT DO NOTHING`);

/** Makes a member's groups those that the provider names now. What they joined in another way stays. */
export async function applyClaim({ db }: App, userId: number, claimed: string[]): Promise<void> {
  const named = sql`
    SELECT id FROM groups WHERE id > ${STAFF}
      AND lower(coalesce(claim, slug)) IN (SELECT lower(unnest(${claimed}::text[])))`;
  await db.run(sql`
    WITH left_out AS (DELETE FROM group_members WHERE user_id = ${userId} AND source = 'claim' AND group_id NOT IN (${named}))
    INSERT INTO group_members (group_id, user_id, source)
    SELECT id, ${userId}, 'claim' FROM (${named}) named ON CONFLICT DO NOTHING`);
}
