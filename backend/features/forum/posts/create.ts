import { z } from 'zod';
import {
  createOnce,
  Forbidden,
  hasRole,
  idempotencyKey,
  members,
  operation,
  type Context,
  type Member,
} from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import { screenForSecrets } from '../../people/credentials/index.js';
import { confidential, postBody, postTags, postTitle } from './arguments.js';
import { createPosts } from './change.js';
import { arrival, countCreation, holdWarnings } from './newcomers.js';
import { POST_KINDS, type Post } from './post.js';
import { CreatedPost, presentPost } from './present.js';
import { findVisiblePost } from './find.js';
import { missingFields } from './form.js';
import { audienceOf, startsConfidential } from './visibility.js';
import { findSpace, GENERAL, spaceArgument, type FoundSpace } from './space.js';
import { checkMayPost } from './space-rules.js';
import { addParticipant, MOST_PARTICIPANTS, participantName } from './participants.js';
import type { Visibility } from './writing.js';

type NewPost = Pick<Post, 'kind' | 'title' | 'body' | 'tags'> &
  Partial<Pick<Post, 'confidential'>> & { space?: string; participants?: string[] };

/** For a kind of post that carries more than text. */
interface Carried {
  operation: string;
  /** Also has to be the same for a retry to count as one. */
  content: string;
  store(context: Context<Member>, postId: number): Promise<void>;
}

async function insertPost(
  tx: Context<Member>,
  post: NewPost,
  { space, visibility }: { space: FoundSpace; visibility: Visibility },
  carried?: Carried,
): Promise<number> {
  const { kind, title, body, tags, participants = [] } = post;
  checkMayPost(space, kind);
  const staff_tags = hasRole(tx.actor.user, 'moderator') ? tags : [];
  const [id = 0] = await createPosts(tx, [
    {
      kind,
      title,
      body,
      tags,
      staff_tags,
      visibility,
      space_id: space.id,
      confidential: startsConfidential(post, space),
      triaged: !space.tracking,
    },
  ]);
  for (const name of participants) await addParticipant(tx, id, name);
  await carried?.store(tx, id);
  return id;
}

/** The one way that a member's post is made. */
export async function publishPost(
  context: Context<Member>,
  post: NewPost & { idempotency_key?: string },
  carried?: Carried,
): Promise<z.input<typeof CreatedPost>> {
  const { kind, title, body, idempotency_key: key } = post;
  if (kind === 'announcement' && !hasRole(context.actor.user, 'moderator'))
    throw new Forbidden('posts:staff_announce');
  const [space, visibility] = await Promise.all([findSpace(context, post.space), arrival(context)]);
  return context.transaction(async (tx) => {
    const audience = audienceOf({ ...post, space: space.id === GENERAL ? undefined : space.id });
    const attempt = {
      operation: carried?.operation ?? 'post_create',
      key,
      // Sent again as confidential, it must not be answered with the post that all can read.
      content: [title, body, carried?.content, ...audience, ...(post.participants ?? [])],
    };
    const { id, replayed } = await createOnce(tx, attempt, () =>
      insertPost(tx, post, { space, visibility }, carried),
    );
    const [saved, missing] = await Promise.all([
      findVisiblePost(tx, id),
      // In a browser, the form itself has asked.
      tx.actor.bearer ? missingFields(tx, { space_id: space.id, kind, body }) : [],
    ]);
    const warnings = [...holdWarnings(tx, saved), ...(await screenForSecrets(tx, title, body, ...post.tags))];
    if (replayed && (saved.kind !== kind || post.tags.some((tag) => !saved.tags.includes(tag))))
      warnings.unshift(translate(tx.locale, 'posts:filed_already', { id }));
    if (missing.length > 0)
      warnings.push(
        translate(tx.locale, 'forms:missing', { labels: missing.join(translate(tx.locale, 'fields:comma')) }),
      );
    if (!replayed) await countCreation(tx, 'posts');
    return {
      ...presentPost(tx, saved),
      replayed,
      warnings,
      missing_fields: missing.length > 0 ? missing : undefined,
    };
  });
}

export const createPost = operation({
  name: 'post_create',
  title: 'File a post',
  summary:
    'File a bug, feature request, question or discussion. Call post_similar first: if the matter is already filed, ' +
    'use post_support and comment_create instead. Safe to retry. To share a workflow file, use workflow_share_create.',
  route: 'POST /posts',
  access: members,
  effect: 'create',
  input: (limits) =>
    z.object({
      kind: z.enum(POST_KINDS).describe('Only staff post an announcement.'),
      title: postTitle(limits),
      body: postBody(limits).default(''),
      tags: postTags(limits).default([]),
      space: spaceArgument,
      confidential,
      participants: z
        .array(participantName)
        .max(MOST_PARTICIPANTS)
        .optional()
        .describe('For staff in a browser: the members or groups that a confidential post is opened for.'),
      idempotency_key: idempotencyKey(limits),
    }),
  output: CreatedPost,
  run: (context, post) => publishPost(context, post),
});
