import { z } from 'zod';
import { Forbidden, hasRole, Invalid, members, operation, type Actor } from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import { screenForSecrets } from '../../people/credentials/index.js';
import { baseVersion, postBody, postId, postTags, postTitle } from './arguments.js';
import { changePost, type PostChange } from './change.js';
import { POST_KINDS, type Post, type PostKind } from './post.js';
import { presentPost, SavedPost } from './present.js';
import { checkOpen, findVisiblePost } from './find.js';
import { checkEditable } from './writing.js';
import { findSpace } from './space.js';
import { checkOffered } from './space-rules.js';

export function checkKind({ user }: Actor, post: Post, kind = post.kind): void {
  if (kind === post.kind) return;
  const kinds: PostKind[] = [kind, post.kind];
  if (kinds.includes('workflow')) throw new Invalid('kind', 'posts:workflow_kind');
  if (kinds.includes('announcement') && !hasRole(user, 'moderator'))
    throw new Forbidden('posts:staff_announce');
}

/** The tags that staff add are theirs. */
export const taggedByStaff = (post: Post, tags = post.tags): PostChange => ({
  tags,
  staff_tags: tags.filter((tag) => post.staff_tags.includes(tag) || !post.tags.includes(tag)),
});

export const updatePost = operation({
  name: 'post_update',
  title: 'Edit your post',
  summary:
    'Change the title, body, kind or tags of a post of your own. What you leave out stays as it is, and every earlier ' +
    'version is kept. Give base_version so that you do not overwrite an edit that you have not seen.',
  route: 'PATCH /posts/:post_id',
  access: members,
  effect: 'update',
  input: (limits) =>
    z.object({
      post_id: postId,
      title: postTitle(limits).optional(),
      body: postBody(limits).optional(),
      kind: z.enum(POST_KINDS).optional(),
      tags: postTags(limits)
        .optional()
        .describe('Replaces all tags but those that staff set; an empty list clears them.'),
      base_version: baseVersion,
    }),
  output: SavedPost,
  run: (context, { post_id, base_version, title, body, kind, tags }) =>
    context.transaction(async (tx) => {
      const post = await findVisiblePost(tx, post_id, { lock: true });
      checkEditable(tx.actor, post);
      checkOpen(tx.actor, post);
      checkKind(tx.actor, post, kind);
      if (kind && kind !== post.kind) checkOffered(await findSpace(tx, post.space_id), kind);

      const isStaff = hasRole(tx.actor.user, 'moderator');
      const kept = tags && !isStaff ? post.staff_tags.filter((tag) => !tags.includes(tag)) : [];
      const wanted = [...(tags ?? post.tags), ...kept];
      const same = wanted.length === post.tags.length && wanted.every((tag) => post.tags.includes(tag));
      const tagged = isStaff
        ? taggedByStaff(post, tags)
        : { tags: kept.length > 0 && same ? post.tags : wanted };
      await changePost(tx, post, { title, body, kind, ...tagged }, { base_version });

      const saved = await findVisiblePost(tx, post_id);
      const warnings = await screenForSecrets(tx, saved.title, saved.body, ...saved.tags);
      if (kept.length > 0)
        warnings.push(translate(tx.locale, 'posts:staff_tags_kept', { tags: kept.join(', ') }));
      return { ...presentPost(tx, saved), warnings };
    }),
});
