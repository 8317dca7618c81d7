import { z } from 'zod';
import { filledText, id, Invalid, type Context, type Member } from '../../../core/index.js';
import type { Limits } from '../../../platform/config/index.js';
import type { Change } from '../../site/activity/index.js';
import {
  changePost,
  findVisiblePost,
  lockWithOriginals,
  orNone,
  postId,
  postTags,
  taggedByStaff,
  type Post,
  type PostChange,
} from '../../forum/posts/index.js';
import { checkAnswer } from '../../forum/threads/index.js';
import {
  changeByStaff,
  checkMergePublishing,
  findOriginal,
  merge,
  staffFields,
  unmerge,
} from '../moderation/index.js';
import { REMARK_CHARACTERS } from '../reports/index.js';

const idOrNone = z.union([id, z.literal('none')]);

const Own = z.object({
  post_id: postId,
  duplicate_of: idOrNone.optional().describe('Merges it into this post; `none` undoes a merge.'),
  accepted_comment_id: idOrNone.optional(),
  reason: filledText(REMARK_CHARACTERS).optional().describe('Why, for staff to read.'),
});
type Tags = z.ZodOptional<ReturnType<typeof postTags>>;
type Shape = ReturnType<typeof staffFields>['shape'] &
  typeof Own.shape & { add_tags: Tags; remove_tags: Tags };

/** One entry of `changes`. */
export const triageEntry = (limits: Limits): z.ZodObject<Shape> =>
  Own.extend({
    ...staffFields(limits).shape,
    add_tags: postTags(limits).optional(),
    remove_tags: postTags(limits).optional(),
  });
export type TriageEntry = z.output<z.ZodObject<Shape>>;

export const lockFor = (tx: Context, { post_id, duplicate_of }: TriageEntry): Promise<void> =>
  lockWithOriginals(tx, typeof duplicate_of === 'number' ? [post_id, duplicate_of] : [post_id]);

export const withTags = (
  tags: string[],
  { add_tags = [], remove_tags = [] }: Pick<TriageEntry, 'add_tags' | 'remove_tags'>,
): string[] => [...new Set([...tags, ...add_tags])].filter((tag) => !remove_tags.includes(tag));

function retagged({ config }: Context, post: Post, entry: TriageEntry): PostChange {
  const limit = config.limits.tags_per_post;
  const tags = withTags(post.tags, entry);
  if (tags.length > Math.max(limit, post.tags.length))
    throw new Invalid('add_tags', 'moderation:too_many_tags', { limit });
  return taggedByStaff(post, tags);
}

/**
 * Applies one entry in a transaction of its own, or throws. Returns what changed, which on a retry is nothing.
 * Who may triage is the operation's to check.
 */
export const applyTriage = (context: Context<Member>, entry: TriageEntry): Promise<Change[]> =>
  context.transaction(async (tx) => {
    const { post_id, status, reason } = entry;
    const [originalId, answerId] = [orNone(entry.duplicate_of), orNone(entry.accepted_comment_id)];
    await lockFor(tx, entry);
    const post = await findVisiblePost(tx, post_id);
    if (originalId && status && status !== 'duplicate')
      throw new Invalid('status', 'moderation:status_of_duplicate');
    if (originalId && entry.needs_info) throw new Invalid('duplicate_of', 'moderation:ask_or_close');
    if (answerId) await checkAnswer(tx, post_id, answerId, 'accepted_comment_id');

    const unmerges = originalId === null && post.duplicate_of !== null;
    const wanted = { ...entry, status: originalId ? undefined : status };
    const change = {
      ...(await changeByStaff(tx, unmerges ? { ...post, duplicate_of: null, status: 'open' } : post, wanted)),
      ...retagged(tx, post, entry),
      accepted_comment_id: answerId,
    };
    if (unmerges) return unmerge(tx, post, { reason }, change);
    if (!originalId || originalId === post.duplicate_of) return changePost(tx, post, change, { reason });
    const original = await findOriginal(tx, post, originalId, 'duplicate_of');
    await checkMergePublishing(tx, post, original, entry.publish);
    return merge(tx, post, original, { reason }, change);
  });
