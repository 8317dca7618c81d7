// What a space lets a caller write, and which moves need a word from staff.
import { Conflict, Forbidden, Invalid, on, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { translate } from '../../../platform/i18n.js';
import { groupName, STAFF, type Group } from '../../people/groups/index.js';
import type { Post, PostKind } from './post.js';
import { findSpace, type FoundSpace, type Space } from './space.js';
import { covers, isWithin } from './visibility.js';

export function checkOffered({ kinds }: Space, kind: PostKind): void {
  if (!kinds.includes(kind))
    throw new Invalid('kind', 'spaces:kind_not_offered', { kinds: kinds.join(', ') });
}

export function checkMayPost(space: FoundSpace, kind: PostKind): void {
  if (!space.in_reach) throw new Forbidden('spaces:token_confined');
  if (!space.can_post) throw new Forbidden('spaces:cannot_post');
  checkOffered(space, kind);
}

/** For a comment or a vote. Returns the post's space. */
export async function checkMayReply(context: Context, { space_id }: Pick<Post, 'space_id'>): Promise<Space> {
  const space = await findSpace(context, space_id);
  if (!space.in_reach) throw new Forbidden('spaces:token_confined');
  if (!space.can_reply) throw new Forbidden('spaces:cannot_reply');
  return space;
}

/** A credential that was given a private space writes nowhere else. */
export async function checkInReach({ db, actor: { bearer } }: Context, postIds: number[]): Promise<void> {
  if (!bearer?.space_id) return;
  const outside = await db.first(sql`
    SELECT FROM posts p JOIN spaces space ON space.id = p.space_id
    WHERE p.id = ANY(${postIds}) AND NOT ${isWithin(bearer.space_id)}`);
  if (outside) throw new Forbidden('spaces:token_confined');
}

/** Every change to a post, a comment or a reaction passes here, so no operation can forget it. */
export const confineWrites = on('activity', (tx, { changes }) =>
  checkInReach(
    tx,
    changes.map(({ post_id }) => post_id),
  ),
);

type Readers = Pick<Space, 'reader_ids'>;

/** The groups that would newly read what goes from one set of readers to another. */
export const newReaders = ({ db }: Context, from: Readers, to: Readers): Promise<Group[]> =>
  db.rows<Group>(sql`
    SELECT g.* FROM groups g WHERE g.id = ANY(${to.reader_ids}) AND g.id <> ${STAFF}
      AND NOT ${covers(sql`${from.reader_ids}::int[]`, sql`ARRAY[g.id]`)} ORDER BY g.id`);

/** Refuses to show something to more people, unless staff in a browser said `publish`. */
export async function checkPublishing(
  context: Context,
  from: Readers,
  to: Readers,
  publish = false,
): Promise<void> {
  const { actor, locale } = context;
  const groups = await newReaders(context, from, to);
  if (groups.length === 0) return;
  if (actor.bearer) throw new Forbidden('spaces:token_cannot_publish');
  if (publish) return;
  const names = groups.map((group) => groupName(locale, group)).join(translate(locale, 'fields:comma'));
  throw new Conflict(
    'spaces:would_publish',
    { names },
    { field: 'publish', publish_to: groups.map(({ slug }) => slug) },
  );
}
