// Who sees a post. Every list, count, search, inbox, mail and webhook asks here.
import { isStaffInBrowser, visitor, type Actor, type App } from '../../../core/index.js';
import { raw, sql, type Sql } from '../../../platform/database/index.js';

/** A caller; the members whose ids are in a column, such as `n.user_id`; or the webhooks under an alias. */
export type Reader = Actor | { recipients: string } | { webhook: string };

const isCaller = (reader: Reader): reader is Actor => 'user' in reader;

/** Holds where `open` does, and always for staff and for the author of the post or comment that `alias` names. */
export function inSightOf(reader: Reader, alias: string, open: Sql): Sql {
  const author = raw(`${alias}.author_id`);
  if ('webhook' in reader) return open;
  if ('recipients' in reader) {
    const id = raw(reader.recipients);
    return sql`(${open} OR ${author} = ${id} OR ${id} IN (SELECT id FROM users WHERE role <> 'member'))`;
  }
  if (isStaffInBrowser(reader)) return sql`TRUE`;
  return reader.user ? sql`(${open} OR ${author} = ${reader.user.id})` : open;
}

/** Of a post or a comment: no moderator hid it, and it awaits no approval. */
export const isOnShow = (alias: string): Sql => raw(`${alias}.hidden_at IS NULL`);

export const isConfidential = (alias: string): Sql => raw(`${alias}.confidential`);

/** Hidden text can be opened by its author and staff, but is sent to nobody. */
export const isShownTo = (reader: Reader, alias: string): Sql =>
  isCaller(reader) ? inSightOf(reader, alias, isOnShow(alias)) : isOnShow(alias);

/** Whether the reader is of the post's audience, be it hidden or not. A new kind of audience is a clause here. */
export function isMeantFor(reader: Reader, alias: string): Sql {
  if (isCaller(reader) && reader.shutOut) return sql`FALSE`;
  return inSightOf(reader, alias, sql`NOT ${isConfidential(alias)}`);
}

/** The rule, over the post that `alias` names. A deleted one passes, as its page still shows the replies. */
export const mayRead = (reader: Reader, alias: string): Sql =>
  sql`(${isShownTo(reader, alias)} AND ${isMeantFor(reader, alias)})`;

/** Over `posts p`: the condition of every list, count, search and feed. */
export const listedPosts = (reader: Reader): Sql => sql`(${mayRead(reader, 'p')} AND p.deleted_at IS NULL)`;

/** Whether a post is on show to everyone, or else to no narrower an audience than `other`. */
export async function isAsOpenAs(
  { db }: App,
  post: { id: number },
  other?: { id: number },
): Promise<boolean> {
  const open = await db.first(sql`
    SELECT FROM posts p WHERE p.id = ${post.id} AND ${isOnShow('p')} AND (${isMeantFor(visitor, 'p')}
      OR EXISTS (SELECT FROM posts o WHERE o.id = ${other?.id ?? null} AND ${isConfidential('o')}))`);
  return open !== undefined;
}

/** Names the audience that a new post asks for. A public one has no name. */
export const audienceOf = ({ confidential }: { confidential?: boolean }): string[] =>
  confidential ? ['confidential'] : [];
