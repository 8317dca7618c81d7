import { z } from 'zod';
import {
  Conflict,
  done,
  Invalid,
  NotFound,
  operation,
  staffInBrowser,
  text,
  type Context,
} from '../../../core/index.js';
import { sql, violatedConstraint } from '../../../platform/database/index.js';
import { idsOf } from '../../../platform/lists.js';
import { recordAudit } from '../../site/audit/index.js';
import {
  changePosts,
  checkPublishing,
  findMilestone,
  findSpace,
  isWithin,
  keepNameInHistory,
  Milestone,
  milestoneName,
  Post,
  spaceSlug,
  touchPosts,
} from '../posts/index.js';
import { findProgress, Progress } from './progress.js';
import { EVERYONE } from '../../people/groups/index.js';

declare module '../../../core/events.js' {
  interface Events {
    'milestone.released': { milestone_id: number };
  }
}

const DESCRIPTION_CHARACTERS = 10_000;

const day = z.iso.date().refine((value) => !value.startsWith('0000'), { error: 'errors:not_a_time' });
// `none` clears a post's milestone, and no address can end in a dot or two.
const newName = milestoneName.refine((name) => !/^(none|\.\.?)$/i.test(name), {
  error: 'milestones:bad_name',
});
const details = {
  due_on: day.nullable().optional().describe('A day, as 2027-03-01, or null for none.'),
  description: text(DESCRIPTION_CHARACTERS).trim().optional().describe('Markdown. The changelog shows it.'),
  space: spaceSlug.nullable().optional().describe('The space that it belongs to, or null for none.'),
};

async function lockMilestone(tx: Context, name: string): Promise<Milestone> {
  const found = await findMilestone(tx, name);
  const locked =
    found &&
    (await tx.db.orm.findOne(Milestone, { where: { id: found.id }, lock: { mode: 'for_no_key_update' } }));
  if (!locked) throw new NotFound('milestones:not_found');
  return locked;
}

function refuseTakenName(error: unknown): never {
  throw violatedConstraint(error) === 'milestones_name' ? new Conflict('milestones:name_taken') : error;
}

async function moveMilestone(
  tx: Context,
  { id, space_id }: Milestone,
  slug: string | null,
  publish?: boolean,
): Promise<void> {
  const to = slug ? await findSpace(tx, slug) : undefined;
  if (space_id)
    await checkPublishing(tx, await findSpace(tx, space_id), to ?? { reader_ids: [EVERYONE] }, publish);
  const elsewhere =
    to &&
    (await tx.db.first(sql`
    SELECT FROM posts p JOIN spaces space ON space.id = p.space_id WHERE p.milestone_id = ${id} AND NOT ${isWithin(to.id)} LIMIT 1`));
  if (elsewhere) throw new Invalid('space', 'spaces:milestone_in_use');
  await tx.db.orm.update(Milestone, id, { space_id: to?.id ?? null });
}

export const createMilestone = operation({
  name: 'milestone_create',
  summary: 'Plan a milestone.',
  route: 'POST /milestones',
  access: staffInBrowser,
  effect: 'create',
  input: z.object({ name: newName, ...details }),
  output: Progress,
  run: (context, { space, ...milestone }) =>
    context.transaction(async (tx) => {
      const space_id = space ? (await findSpace(tx, space)).id : null;
      await tx.db.orm.insert(Milestone, { ...milestone, space_id }).catch(refuseTakenName);
      await recordAudit(tx, 'milestone.create', { milestone: milestone.name });
      return findProgress(tx, milestone.name);
    }),
});

export const updateMilestone = operation({
  name: 'milestone_update',
  summary: 'Rename a milestone, or change its date or description. What is left out stays as it is.',
  route: 'PATCH /milestones/:name',
  access: staffInBrowser,
  effect: 'update',
  input: z.object({
    name: milestoneName,
    new_name: newName.optional(),
    ...details,
    publish: z.boolean().optional().describe('Needed where another space shows it to more people.'),
  }),
  output: Progress,
  run: (context, { name, new_name, space, publish, ...changed }) =>
    context.transaction(async (tx) => {
      const milestone = await lockMilestone(tx, name);
      if (space !== undefined) await moveMilestone(tx, milestone, space, publish);
      const now = new_name ?? milestone.name;
      await tx.db.orm.update(Milestone, milestone.id, { ...changed, name: now }).catch(refuseTakenName);
      await recordAudit(tx, 'milestone.update', { milestone: now });
      return findProgress(tx, now);
    }),
});

async function announceRelease(tx: Context, milestone_id: number): Promise<void> {
  const fixed = await tx.db.orm.find(Post, {
    select: { id: true },
    where: { milestone_id, status: 'resolved' },
    order: { id: 'ASC' },
    lock: { mode: 'for_no_key_update' },
  });
  const at = new Date();
  await touchPosts(
    tx,
    fixed.map(({ id }) => ({ post_id: id, at })),
  );
  await tx.emit('milestone.released', { milestone_id });
}

export const releaseMilestone = operation({
  name: 'milestone_release',
  summary:
    'Release a milestone: its resolved posts say "Fixed in", their supporters are told once, and the changelog lists them.',
  route: 'PUT /milestones/:name/release',
  access: staffInBrowser,
  effect: 'idempotent',
  input: z.object({
    name: milestoneName,
    released: z.boolean().default(true).describe('False takes the release back.'),
    released_on: day.optional().describe('For a release of the past.'),
    notify: z.boolean().default(true).describe('False tells nobody, and moves no post up the board.'),
  }),
  output: Progress,
  run: (context, { name, released, released_on, notify }) =>
    context.transaction(async (tx) => {
      const milestone = await lockMilestone(tx, name);
      if (released === (milestone.released_at !== null)) return findProgress(tx, name);
      // Today is already tomorrow somewhere.
      if (released_on && Date.parse(released_on) > Date.now() + 86_400_000)
        throw new Invalid('released_on', 'milestones:in_future');
      const at = released_on ? new Date(`${released_on}T12:00:00Z`) : new Date();
      await tx.db.orm.update(Milestone, milestone.id, { released_at: released ? at : null });
      if (released && notify) await announceRelease(tx, milestone.id);
      await recordAudit(tx, released ? 'milestone.release' : 'milestone.reopen', {
        milestone: milestone.name,
      });
      return findProgress(tx, name);
    }),
});

export const deleteMilestone = operation({
  name: 'milestone_delete',
  summary: 'Delete a milestone. Its posts stay, with none.',
  route: 'DELETE /milestones/:name',
  access: staffInBrowser,
  effect: 'delete',
  input: z.object({ name: milestoneName }),
  output: done,
  run: (context, { name }) =>
    context.transaction(async (tx) => {
      const { id, name: milestone } = await lockMilestone(tx, name);
      const posts = await tx.db.orm.find(Post, { select: { id: true }, where: { milestone_id: id } });
      await changePosts(
        tx,
        idsOf(posts),
        (post) => (post.milestone_id === id ? { milestone_id: null } : {}),
        { cause: 'retag' },
      );
      await keepNameInHistory(tx, 'post.milestone_id', id, milestone);
      await tx.db.orm.delete(Milestone, id);
      await recordAudit(tx, 'milestone.delete', { milestone, posts: posts.length });
      return { ok: true };
    }),
});
