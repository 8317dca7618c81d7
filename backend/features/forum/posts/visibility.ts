// Who sees a post. Every list, count, search, inbox, mail and webhook asks here.
import { hasRole, isStaffInBrowser, visitor, type Actor, type App } from '../../../core/index.js';
import { either, raw, sql, type Sql } from '../../../platform/database/index.js';
import { EVERYONE, groupsOf, groupsOfColumn, MEMBERS, STAFF } from '../../people/groups/index.js';
import { whether } from './matching.js';

/** A caller; the members whose ids are in a column, such as `n.user_id`; or the webhooks under an alias. */
export type Reader = Actor | { recipients: string } | { webhook: string };

const isCaller = (reader: Reader): reader is Actor => 'user' in reader;

const isStaffId = (id: Sql): Sql => sql`${id} IN (SELECT id FROM users WHERE role <> 'member')`;

/** Holds where `open` does, and always for staff and for the author of the post or comment that `alias` names. */
export function inSightOf(reader: Reader, alias: string, open: Sql): Sql {
  const author = raw(`${alias}.author_id`);
  if ('webhook' in reader) return open;
  if ('recipients' in reader) {
    const id = raw(reader.recipients);
    return either(open, sql`${author} = ${id}`, isStaffId(id));
  }
  if (isStaffInBrowser(reader)) return sql`TRUE`;
  return reader.user ? either(open, sql`${author} = ${reader.user.id}`) : open;
}

/** Of a post or a comment: no moderator hid it, and it awaits no approval. */
export const isOnShow = (alias: string): Sql => raw(`${alias}.hidden_at IS NULL`);

export const isConfidential = (alias: string): Sql => raw(`${alias}.confidential`);

export const isForFew = ({ confidential }: { confidential: boolean }): boolean => confidential;

/** Over `posts p`: the filter. */
export const whetherConfidential = ({ confidential }: { confidential?: boolean }): Sql | false =>
  whether(confidential, isConfidential('p'));

/** Hidden text can be opened by its author and staff, but is sent to nobody. */
export const isShownTo = (reader: Reader, alias: string): Sql =>
  isCaller(reader) ? inSightOf(reader, alias, isOnShow(alias)) : isOnShow(alias);

/** Over `spaces space`. */
export const isPrivate = raw(`NOT space.reader_ids && '{${EVERYONE},${MEMBERS}}'`);

/** Over `spaces space`: the column under the name that results give it. */
export const spaceConfidential = sql`space.starts_confidential AS confidential`;

/** Over `spaces space`: whether it is this one, or a child of it. */
export const isWithin = (id: Sql | number): Sql =>
  sql`(space.id = ${id} OR space.parent_id IS NOT DISTINCT FROM ${id})`;

/** Over `spaces space`. */
export function readsSpace(reader: Reader): Sql {
  if ('webhook' in reader)
    return sql`(NOT (${isPrivate}) OR space.id = ANY(${raw(reader.webhook)}.space_ids))`;
  if ('recipients' in reader)
    return sql`(NOT (${isPrivate}) OR space.reader_ids && ${groupsOfColumn(reader.recipients)} OR ${isStaffId(raw(reader.recipients))})`;
  if (reader.shutOut) return sql`FALSE`;
  const inPerson = hasRole(reader.user, 'moderator')
    ? sql`TRUE`
    : sql`space.reader_ids && (SELECT ${groupsOf(reader)})`;
  if (!reader.bearer) return inPerson;
  const given = reader.bearer.space_id;
  return sql`(NOT (${isPrivate}) ${given ? sql`OR (${isWithin(given)} AND ${inPerson})` : sql``})`;
}

/** Whether the reader may read the space with this id. IS TRUE keeps it a look-up in a small hash, and out of the joins. */
export function readsSpaceId(reader: Reader, id: Sql): Sql {
  if (!isCaller(reader))
    return sql`EXISTS (SELECT FROM spaces space WHERE space.id = ${id} AND ${readsSpace(reader)})`;
  if (isStaffInBrowser(reader)) return sql`TRUE`;
  return sql`((${id} IN (SELECT space.id FROM spaces space WHERE ${readsSpace(reader)})) IS TRUE)`;
}

/** Whether all who are in the groups `narrow` are sure to be in the groups `wide`. Staff read everything anyway. */
export const covers = (wide: Sql, narrow: Sql): Sql => sql`(
  ${EVERYONE} = ANY(${wide}) OR (${MEMBERS} = ANY(${wide}) AND ${EVERYONE} <> ALL(${narrow})) OR ${narrow} <@ (${wide} || ${STAFF}::int))`;

/** Whether every reader of the second space may read the first. */
export const isSpaceAsOpenAs = (id: Sql, otherId: Sql): Sql => sql`(${id} = ${otherId} OR (
  SELECT ${covers(sql`wide.reader_ids`, sql`narrow.reader_ids`)} FROM spaces wide, spaces narrow
  WHERE wide.id = ${id} AND narrow.id = ${otherId}))`;

/** Participants read in a browser, so that a stranger's case never reaches their agents. */
function takesPart(reader: Reader, alias: string): Sql {
  if ('webhook' in reader || (isCaller(reader) && (reader.bearer || !(reader.user ?? reader.groupIds))))
    return sql`FALSE`;
  const [id, groups] = isCaller(reader)
    ? [sql`${reader.user?.id ?? null}`, groupsOf(reader)]
    : [raw(reader.recipients), groupsOfColumn(reader.recipients)];
  return sql`EXISTS (SELECT FROM post_participants taking WHERE taking.post_id = ${raw(alias)}.id
    AND (taking.user_id = ${id} OR taking.group_id = ANY(${groups})) OFFSET 0)`;
}

/** Whether the reader is of the post's audience, be it hidden or not. A new kind of audience is a clause here. */
export function isMeantFor(reader: Reader, alias: string): Sql {
  if (isCaller(reader) && reader.shutOut) return sql`FALSE`;
  const open = either(sql`NOT ${isConfidential(alias)}`, takesPart(reader, alias));
  return sql`(${readsSpaceId(reader, raw(`${alias}.space_id`))} AND ${inSightOf(reader, alias, open)})`;
}

/** The rule, over the post that `alias` names. A deleted one passes, as its page still shows the replies. */
export const mayRead = (reader: Reader, alias: string): Sql =>
  sql`(${isShownTo(reader, alias)} AND ${isMeantFor(reader, alias)})`;

/** Over `posts p`: the condition of every list, count, search and feed. */
export const listedPosts = (reader: Reader): Sql => sql`(${mayRead(reader, 'p')} AND p.deleted_at IS NULL)`;

/** Every reader of its space may read it. */
export const isOpenInItsSpace = (alias: string): Sql =>
  sql`(${isOnShow(alias)} AND NOT ${isConfidential(alias)})`;

/** Over `posts p`: what is listed for this reader, and alike for all who read the same spaces. */
export const commonPosts = (reader: Reader): Sql =>
  sql`(${isOpenInItsSpace('p')} AND p.deleted_at IS NULL AND ${readsSpaceId(reader, sql`p.space_id`)})`;

/** Whether a post is on show to no narrower an audience than another. */
export const reachesReadersOf = (alias: string, other: string): Sql => sql`(
  ${isOnShow(alias)} AND (NOT ${isConfidential(alias)} OR ${isConfidential(other)})
  AND ${isSpaceAsOpenAs(raw(`${alias}.space_id`), raw(`${other}.space_id`))})`;

/** Whether a post is on show to everyone, or else to no narrower an audience than `other`. */
export async function isAsOpenAs(
  { db }: App,
  post: { id: number },
  other?: { id: number },
): Promise<boolean> {
  const open = await db.first(sql`
    SELECT FROM posts p WHERE p.id = ${post.id} AND (${mayRead(visitor, 'p')}
      OR EXISTS (SELECT FROM posts o WHERE o.id = ${other?.id ?? null} AND ${reachesReadersOf('p', 'o')}))`);
  return open !== undefined;
}

/** Names the audience that a new post asks for. A public one in `general` has no name. */
export const audienceOf = ({ confidential, space }: { confidential?: boolean; space?: number }): string[] => [
  ...(confidential ? ['confidential'] : []),
  ...(space ? [`space ${space}`] : []),
];

/** Whether a new post is confidential: its author, its space or its being opened for somebody makes it so. */
export const startsConfidential = (
  post: { confidential?: boolean; participants?: string[] },
  space: { starts_confidential: boolean },
): boolean => Boolean(post.confidential) || Boolean(post.participants?.length) || space.starts_confidential;
