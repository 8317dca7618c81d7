import { z } from 'zod';
import {
  adminsInBrowser,
  Conflict,
  done,
  filledText,
  Invalid,
  on,
  operation,
  slug,
  text,
  type Context,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { LOCALES } from '../../../platform/i18n.js';
import { idsOf } from '../../../platform/lists.js';
import { revokeCredentials } from '../../people/credentials/index.js';
import { EVERYONE, groupIds } from '../../people/groups/index.js';
import { recordAudit } from '../../site/audit/index.js';
import {
  changePosts,
  checkPublishing,
  findSpace,
  GENERAL,
  keepNameInHistory,
  Milestone,
  newReaders,
  Post,
  POST_KINDS,
  Space,
  spaceSlug,
  TAG_COLOURS,
  type PostChange,
  type PostState,
} from '../posts/index.js';
import { showSpace, ShownSpace } from './list.js';
import { arrivalIn, foreignMilestones } from './move.js';

declare module '../../../core/events.js' {
  interface Events {
    'space.readers_changed': { space_id: number };
    /** Its posts have moved, and its row goes in this transaction. */
    'space.deleting': { space_id: number };
  }
}

const MOST_SPACES = 500;
const MOST_GROUPS = 100;

const name = filledText(100).trim();
const description = text(500).trim();
const groups = z.array(slug).max(MOST_GROUPS).optional();
const publish = z.boolean().optional().describe('Needed where more people would read its posts.');

export const SpaceDetails = z.object({
  description: description.optional(),
  translations: z
    .partialRecord(
      z.enum(LOCALES),
      z.object({ name: text(100).trim().optional(), description: description.optional() }),
    )
    .optional()
    .describe('Its name and description by language, as {"zh": {"name": "…"}}.'),
  colour: z.enum(TAG_COLOURS).optional(),
  position: z.int32().optional().describe('Lower comes first. At first, it comes last.'),
  parent: spaceSlug.nullable().optional().describe('The slug of a space that has no parent itself, or null.'),
  readers: groups.describe("The groups that read it. At first everyone, or its parent's."),
  writers: groups.describe('The groups that start posts. At first, members.'),
  repliers: groups.describe('The groups that comment and vote. At first, members.'),
  kinds: z
    .array(z.enum(POST_KINDS))
    .min(1)
    .overwrite((kinds) => POST_KINDS.filter((kind) => kinds.includes(kind)))
    .optional(),
  tracking: z.boolean().optional().describe('With false, its posts have no votes, status or triage.'),
  confidential: z.boolean().optional().describe('Its new posts start confidential.'),
});
export type SpaceDetails = z.output<typeof SpaceDetails> & Partial<Pick<Space, 'slug' | 'name'>>;

/** Changes are rare, and each is checked against other spaces, so they take turns. */
const takeTurn = (tx: Context): Promise<unknown> => tx.db.run(sql`LOCK spaces IN SHARE ROW EXCLUSIVE MODE`);

async function parentNamed(tx: Context, slug: string): Promise<Space> {
  const parent = await tx.db.orm.findOneBy(Space, { slug });
  if (!parent) throw new Invalid('parent', 'spaces:not_found');
  return parent;
}

async function columnsOf(tx: Context, details: SpaceDetails): Promise<Partial<Space>> {
  const { parent, readers, writers, repliers, confidential: starts_confidential, ...plain } = details;
  return {
    ...plain,
    starts_confidential,
    parent_id: typeof parent === 'string' ? (await parentNamed(tx, parent)).id : parent,
    reader_ids: readers && (await groupIds(tx, readers, 'readers')),
    writer_ids: writers && (await groupIds(tx, writers, 'writers')),
    replier_ids: repliers && (await groupIds(tx, repliers, 'repliers')),
  };
}

async function checkFamily(tx: Context, space: Space): Promise<void> {
  const children = await tx.db.orm.findBy(Space, { parent_id: space.id });
  const parent = space.parent_id && (await tx.db.orm.findOneByOrFail(Space, { id: space.parent_id }));
  if (parent && (parent.parent_id || children.length > 0)) throw new Invalid('parent', 'spaces:one_level');
  if (parent && (await newReaders(tx, parent, space)).length > 0)
    throw new Invalid('readers', 'spaces:wider_than_parent', { name: parent.name });
  for (const child of children)
    if ((await newReaders(tx, space, child)).length > 0)
      throw new Invalid('readers', 'spaces:narrower_than_child', { name: child.name });
}

/** A slug that another space once had is given up by it. */
async function claimSlug(tx: Context, slug: string): Promise<void> {
  if (await tx.db.orm.existsBy(Space, { slug }))
    throw new Conflict('spaces:slug_taken', {}, { field: 'slug' });
  await tx.db.run(
    sql`UPDATE spaces SET former_slugs = array_remove(former_slugs, ${slug}) WHERE ${slug} = ANY(former_slugs)`,
  );
}

/** Call it in a transaction. */
export async function makeSpace(
  tx: Context,
  details: SpaceDetails & Pick<Space, 'slug' | 'name'>,
): Promise<Space> {
  await takeTurn(tx);
  const { orm } = tx.db;
  if ((await orm.count(Space)) >= MOST_SPACES) throw new Conflict('spaces:too_many', { limit: MOST_SPACES });
  await claimSlug(tx, details.slug);
  const columns = await columnsOf(tx, details);
  columns.reader_ids ??= details.parent ? (await parentNamed(tx, details.parent)).reader_ids : [EVERYONE];
  columns.position ??= Math.min(((await orm.maximum(Space, 'position')) ?? 0) + 1, 2 ** 31 - 1);
  await orm.insert(Space, columns);
  const space = await orm.findOneByOrFail(Space, { slug: details.slug });
  await checkFamily(tx, space);
  await recordAudit(tx, 'space.create', { space: space.slug, readers: details.readers?.join(', ') });
  return space;
}

/** Call it in a transaction. */
export async function changeSpace(
  tx: Context,
  id: number,
  { publish, ...details }: SpaceDetails & { publish?: boolean },
): Promise<Space> {
  await takeTurn(tx);
  const { orm } = tx.db;
  const before = await orm.findOneByOrFail(Space, { id });
  const { slug = before.slug } = details;
  if (slug !== before.slug) await claimSlug(tx, slug);
  const former_slugs = [...new Set([...before.former_slugs, before.slug])].filter(
    (former) => former !== slug,
  );
  await orm.update(Space, id, { ...(await columnsOf(tx, details)), former_slugs });
  const space = await orm.findOneByOrFail(Space, { id });
  await checkFamily(tx, space);
  await checkPublishing(tx, before, space, publish);
  if (space.parent_id !== before.parent_id) await movePosts(tx, space, space);
  const readersChanged = space.reader_ids.join() !== before.reader_ids.join();
  if (readersChanged) await tx.emit('space.readers_changed', { space_id: id });
  await recordAudit(tx, 'space.update', {
    space: slug,
    readers: readersChanged ? details.readers?.join(', ') : null,
  });
  return space;
}

/** Within one space, this only takes away the milestones of a former parent. */
async function movePosts(tx: Context, from: Space, to: Space): Promise<number> {
  const foreign = await foreignMilestones(tx, to);
  const posts = await tx.db.rows<Pick<Post, 'id'>>(
    sql`SELECT id FROM posts WHERE space_id = ${from.id} AND (space_id <> ${to.id} OR milestone_id = ANY(${foreign}))`,
  );
  const arrive = (post: PostState): PostChange =>
    post.space_id === from.id ? arrivalIn(post, [from, to], foreign) : {};
  await changePosts(tx, idsOf(posts), arrive, { cause: 'retag' });
  return posts.length;
}

export const createSpace = operation({
  name: 'space_create',
  summary: 'Make a space: a part of the forum with its own board, readers and writers.',
  route: 'POST /spaces',
  access: adminsInBrowser,
  effect: 'create',
  input: SpaceDetails.extend({ slug, name }),
  output: ShownSpace,
  run: (context, details) =>
    context.transaction(async (tx) => showSpace(tx, (await makeSpace(tx, details)).id)),
});

export const updateSpace = operation({
  name: 'space_update',
  summary: 'Change a space. What is left out stays as it is, and a former slug still leads to it.',
  route: 'PATCH /spaces/:slug',
  access: adminsInBrowser,
  effect: 'update',
  input: SpaceDetails.extend({ slug: spaceSlug, new_slug: slug.optional(), name: name.optional(), publish }),
  output: ShownSpace,
  run: (context, { slug, new_slug, ...details }) =>
    context.transaction(async (tx) => {
      const { id } = await findSpace(tx, slug);
      await changeSpace(tx, id, { ...details, slug: new_slug });
      return showSpace(tx, id);
    }),
});

export const deleteSpace = operation({
  name: 'space_delete',
  summary:
    'Delete a space. Its posts and milestones move to another, and the tokens that were given it are revoked.',
  route: 'DELETE /spaces/:slug',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({
    slug: spaceSlug,
    move_to: spaceSlug.optional().describe('The space that gets its posts and milestones, if it has any.'),
    publish,
  }),
  output: done,
  run: (context, { slug, move_to, publish }) =>
    context.transaction(async (tx) => {
      await takeTurn(tx);
      const { orm } = tx.db;
      const space = await findSpace(tx, slug);
      const space_id = space.id;
      if (space_id === GENERAL) throw new Conflict('spaces:keep_general');
      if (await orm.existsBy(Space, { parent_id: space_id })) throw new Conflict('spaces:has_children');
      let posts = 0;
      if ((await orm.existsBy(Post, { space_id })) || (await orm.existsBy(Milestone, { space_id }))) {
        const heir = move_to && (await findSpace(tx, move_to));
        if (!heir || heir.id === space_id) throw new Invalid('move_to', 'spaces:needs_heir');
        await checkPublishing(tx, space, heir, publish);
        await orm.update(Milestone, { space_id }, { space_id: heir.id });
        posts = await movePosts(tx, space, heir);
      }
      await tx.emit('space.deleting', { space_id });
      await revokeCredentials(tx, sql`c.space_id = ${space_id}`);
      await keepNameInHistory(tx, 'post.space_id', space_id, space.slug);
      await orm.delete(Space, space_id);
      await recordAudit(tx, 'space.delete', { space: space.slug, posts });
      return { ok: true };
    }),
});

/** A child's groups are among its parent's, so taking one from both keeps the child the narrower. */
export const forgetGroup = on('group.deleting', async (tx, { group_id }) => {
  await takeTurn(tx);
  await tx.db.run(sql`
    UPDATE spaces SET reader_ids = array_remove(reader_ids, ${group_id}), writer_ids = array_remove(writer_ids, ${group_id}),
      replier_ids = array_remove(replier_ids, ${group_id})
    WHERE ${group_id} = ANY(reader_ids || writer_ids || replier_ids)`);
});
