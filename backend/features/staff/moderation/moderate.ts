import { In, IsNull, Not } from 'typeorm';
import { z } from 'zod';
import {
  Conflict,
  Forbidden,
  Invalid,
  operation,
  staffInBrowser,
  type Context,
  type Member,
} from '../../../core/index.js';
import type { Limits } from '../../../platform/config/index.js';
import { idsOf } from '../../../platform/lists.js';
import { User } from '../../people/accounts/index.js';
import {
  baseVersion,
  changePost,
  changePosts,
  checkKind,
  checkOffered,
  checkPublishing,
  DECISIONS,
  ensureMilestone,
  findSpace,
  findVisiblePost,
  Milestone,
  orNone,
  Post,
  POST_KINDS,
  POST_STATUSES,
  postId,
  postTags,
  postTitle,
  presentPost,
  taggedByStaff,
  triageFields,
  triageInputs,
  WholePost,
  type PostChange,
} from '../../forum/posts/index.js';
import { arrivalIn, checkMilestone, foreignMilestones } from '../../forum/spaces/index.js';

export const publish = z
  .boolean()
  .optional()
  .describe('Needed where a move or a merge shows anything to more people. No token can give it.');

const Fields = z.object({
  kind: z.enum(POST_KINDS).optional(),
  status: z.enum(POST_STATUSES).optional().describe('Only a merge makes a duplicate.'),
  ...triageInputs('argument'),
  publish,
});

/** The arguments that every way of triaging takes. */
export const staffFields = (
  limits: Limits,
): z.ZodObject<typeof Fields.shape & { title: z.ZodOptional<z.ZodString> }> =>
  Fields.extend({ title: postTitle(limits).optional() });

/** Checks a change against the space that the post is in afterwards, and adds what a move brings with it. */
async function inItsSpace(
  tx: Context,
  post: Post,
  change: PostChange,
  publish?: boolean,
): Promise<PostChange> {
  const from = await findSpace(tx, post.space_id);
  const to = change.space_id ? await findSpace(tx, change.space_id) : from;
  if (!from.in_reach || !to.in_reach) throw new Forbidden('spaces:token_confined');
  if (change.kind && change.kind !== post.kind) checkOffered(to, change.kind);
  const tracks = [...DECISIONS, 'needs_info' as const].some(
    (name) => change[name] && change[name] !== post[name] && change[name] !== 'open',
  );
  if (tracks && !to.tracking) throw new Conflict('spaces:not_tracked');
  const foreign = await foreignMilestones(tx, to);
  checkMilestone(foreign, change.milestone_id);
  if (to.id === from.id) return change;

  await checkPublishing(tx, from, to, publish);
  const { milestone_id, triaged } = arrivalIn(post, [from, to], foreign);
  return {
    ...change,
    milestone_id: change.milestone_id === undefined ? milestone_id : change.milestone_id,
    triaged: change.triaged ?? triaged,
  };
}

/** Checks what staff ask for, and turns its names into the post's fields. */
export async function changeByStaff(
  tx: Context<Member>,
  post: Post,
  wanted: z.output<ReturnType<typeof staffFields>>,
): Promise<PostChange> {
  const { title, kind, status } = wanted;
  if (post.deleted_at) throw new Conflict('posts:deleted');
  checkKind(tx.actor, post, kind);
  if (status && status !== post.status) {
    if (post.duplicate_of) throw new Conflict('moderation:merged', { id: post.duplicate_of });
    if (status === 'duplicate') throw new Invalid('status', 'moderation:merge_instead');
  }
  if (wanted.needs_info && ['declined', 'duplicate'].includes(status ?? post.status))
    throw new Invalid('needs_info', 'moderation:ask_or_close');
  if (wanted.publish && tx.actor.bearer) throw new Forbidden('spaces:token_cannot_publish');
  if (orNone(wanted.space) === null) throw new Invalid('space', 'spaces:needs_space');
  // A name that is new on a private post must not be offered anywhere else.
  const milestone = orNone(wanted.milestone);
  if (milestone) {
    const space = await findSpace(tx, wanted.space ?? post.space_id);
    if (space.private) await ensureMilestone(tx, { name: milestone, space_id: space.id });
  }
  const change: PostChange = { title, kind, status };
  for (const { name, column, refers } of triageFields) {
    const value = orNone(wanted[name]);
    Reflect.set(change, column, refers && typeof value === 'string' ? await refers.find(tx, value) : value);
  }
  return inItsSpace(tx, post, change, wanted.publish);
}

/** What is still to be done goes back to the team. A closed post keeps the name of who dealt with it. */
export async function unassign(tx: Context, { user_id }: { user_id: number }): Promise<void> {
  const where = { assignee_id: user_id, status: In(['open', 'planned', 'in_progress']) };
  const posts = await tx.db.orm.find(Post, { select: { id: true }, where });
  await changePosts(tx, idsOf(posts), () => ({ assignee_id: null }), { cause: 'consequence' });
}

export const moderatePost = operation({
  name: 'post_moderate',
  summary:
    'Triage or retitle a post, pin it, lock it or make it confidential. What is left out stays as it is.',
  route: 'PATCH /posts/:post_id/moderation',
  access: staffInBrowser,
  effect: 'idempotent',
  input: (limits) =>
    staffFields(limits).extend({
      post_id: postId,
      tags: postTags(limits).optional(),
      pinned: z.boolean().optional(),
      locked: z.boolean().optional().describe('A locked post takes comments and edits only from staff.'),
      confidential: z.boolean().optional().describe('Only its author, its participants and staff see it.'),
      base_version: baseVersion,
    }),
  output: WholePost,
  run: (context, { post_id, tags, pinned, locked, confidential, base_version, ...wanted }) =>
    context.transaction(async (tx) => {
      const post = await findVisiblePost(tx, post_id, { lock: true });
      const change = { ...(await changeByStaff(tx, post, wanted)), ...taggedByStaff(post, tags) };
      await changePost(tx, post, { ...change, pinned, locked, confidential }, { base_version });
      return presentPost(tx, await findVisiblePost(tx, post_id));
    }),
});

export const moderationChoices = operation({
  name: 'moderation_choices',
  summary: 'Who can be assigned, and the milestones that are not yet released.',
  route: 'page',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({ staff: z.array(z.string()), milestones: z.array(z.string()) }),
  async run({ db }) {
    const staff = await db.orm.find(User, { where: { role: Not('member') }, order: { username: 'ASC' } });
    const milestones = await db.orm.find(Milestone, {
      where: { released_at: IsNull() },
      order: { due_on: 'ASC', name: 'ASC' },
    });
    return { staff: staff.map(({ username }) => username), milestones: milestones.map(({ name }) => name) };
  },
});
