// Which space each post of a batch is in. One that an earlier run put elsewhere moves.
import { In } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { changePost, changePosts, GENERAL, newReaders, Post, Space } from '../../forum/posts/index.js';
import { arrivalIn, changeSpace, foreignMilestones } from '../../forum/spaces/index.js';
import { EVERYONE, MEMBERS } from '../../people/groups/index.js';
import { AS_HISTORY } from './ledger.js';
import type { PlannedThread } from './plan.js';
import { isOpen, Unreadable, type ForeignPost, type Message, type Place } from './records.js';
import { CategorySpaces, hasOwnWriting, ImportedSpace } from './spaces.js';

export interface Placed {
  spaces: Map<ForeignPost, Space>;
  moved: number;
  notes: [Place, Message][];
}

/** The space that `--space` names. */
export async function chosenSpace({ db }: Context, name: string | undefined): Promise<Space | undefined> {
  if (name === undefined) return undefined;
  const slug = name.trim().toLowerCase();
  const spaces = await db.orm.find(Space, { order: { position: 'ASC' } });
  const space = spaces.find((each) => [each.slug, ...each.former_slugs].includes(slug));
  if (!space) throw new Unreadable('no_space', { slug, slugs: spaces.map((each) => each.slug).join(', ') });
  return space;
}

export const isPrivateSpace = async (context: Context, slug: string | undefined): Promise<boolean> =>
  (await chosenSpace(context, slug))?.reader_ids.every((id) => id !== EVERYONE && id !== MEMBERS) ?? false;

export async function placePosts(tx: Context, threads: PlannedThread[], chosen?: Space): Promise<Placed> {
  const { orm } = tx.db;
  const placed: Placed = { spaces: new Map(), moved: 0, notes: [] };
  const known = await orm.find(Post, {
    select: { id: true, space_id: true },
    where: { id: In(threads.flatMap(({ id }) => id ?? [])) },
  });
  const spaceIds = new Map(known.map(({ id, space_id }) => [id, space_id]));
  const spaces = await orm.findBy(Space, { id: In([GENERAL, ...spaceIds.values()]) });
  const forums = new Map<string, CategorySpaces>();
  let place: Place = { file: '' };
  const note = (message: Message): void => void placed.notes.push([place, message]);

  for (const thread of threads) {
    const { id, post, source } = thread;
    if (!post) continue;
    place = thread.place;
    const forum = forums.get(source) ?? new CategorySpaces(tx, source, chosen, note);
    forums.set(source, forum);
    const wanted = post.category ? await forum.of(post.category, !id) : chosen;
    const present = spaces.find((space) => space.id === (spaceIds.get(id ?? 0) ?? GENERAL));
    const isElsewhere = id && present && wanted && wanted.id !== present.id && spaceIds.has(id);
    const hasMoved = isElsewhere && (await move(tx, { ...thread, id }, [present, wanted], note));
    if (hasMoved) placed.moved++;
    const space = isElsewhere && !hasMoved ? present : (wanted ?? present);
    if (space) placed.spaces.set(post, space);
    if (!id && post.votes > 0 && post.category && space) await showVotes(tx, space);
  }
  return placed;
}

const wasChangedHere = (field: string): Sql => sql`EXISTS (SELECT FROM activity
  WHERE post_id = p.id AND comment_id IS NULL AND type = ${`post.${field}`} AND cause IS DISTINCT FROM 'import')`;

async function move(
  tx: Context,
  { id, post, listed, isOutdated }: PlannedThread & { id: number },
  [from, to]: [Space, Space],
  note: (message: Message) => void,
): Promise<boolean> {
  const here = await tx.db.one<Record<'moved' | 'judged' | 'written_in', boolean>>(sql`
    SELECT ${wasChangedHere('space_id')} AS moved, ${wasChangedHere('visibility')} AS judged, ${hasOwnWriting} AS written_in
    FROM posts p WHERE id = ${id} FOR NO KEY UPDATE`);
  if (here.moved || isOutdated) return false;
  if ((await newReaders(tx, from, to)).length > 0) {
    const isVouchedFor =
      Boolean(post?.category?.isCurrent) ||
      (await tx.db.orm.existsBy(ImportedSpace, { space_id: from.id, is_known: false }));
    if (here.written_in || !isVouchedFor) {
      note({ key: 'not_published', values: { from: from.slug, to: to.slug } });
      return false;
    }
  }
  const foreign = await foreignMilestones(tx, to);
  await changePosts(tx, [id], (now) => arrivalIn(now, [from, to], foreign), AS_HISTORY);
  // Before there were spaces, a restricted topic could only be hidden.
  if (listed?.withheld && !here.judged && post?.category && !isOpen(post.category)) {
    await changePost(tx, { id }, { visibility: 'shown' }, AS_HISTORY);
    listed.withheld = false;
  }
  return true;
}

/** A category with votes is a tracker, whatever its name. */
async function showVotes(tx: Context, space: Space): Promise<void> {
  if (space.tracking) return;
  if (await tx.db.first(sql`SELECT FROM imported_spaces WHERE space_id = ${space.id} AND access IS NOT NULL`))
    Object.assign(space, await changeSpace(tx, space.id, { tracking: true }));
}
