import type { z } from 'zod';
import { visitor, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import {
  mayReadPlace,
  placePath,
  presentComment,
  selectComments,
  type CommentRow,
  type Place,
  type WholeComment,
} from '../../forum/comments/index.js';
import {
  isMeantFor,
  presentPost,
  selectWholePosts,
  type PostRow,
  WholePost,
} from '../../forum/posts/index.js';
import { siteSettings } from '../../site/settings/index.js';
import type { Delivery } from './webhook.js';

/** These tell of something that may be out of sight, so they give only its ids. */
const WITHOUT_TEXT: Delivery['event'][] = ['post.deleted', 'comment.deleted', 'report.created'];

interface Payload extends Partial<Place> {
  url: string;
  post?: z.output<typeof WholePost>;
  comment?: z.input<typeof WholeComment> | null;
}

/** What a delivery may carry at this moment, in any format, or nothing if its subject is hidden or gone. */
export async function payloadOf(
  context: Context,
  { webhook_id, event, post_id, comment_id }: Delivery,
): Promise<Payload | undefined> {
  if (post_id === null) return { url: context.url('/') };
  const place = { post_id, comment_id };
  const ids = { ...place, url: context.url(placePath(place)) };
  const reader = { webhook: 'w' };
  const onlyIds = WITHOUT_TEXT.includes(event);
  const post = await context.db.first<PostRow>(sql`
    ${selectWholePosts}, webhooks w WHERE p.id = ${post_id} AND w.id = ${webhook_id}
      AND ${onlyIds ? isMeantFor(reader, 'p') : mayReadPlace(reader, sql`${post_id}`, sql`${comment_id}`)}`);
  if (!post) return undefined;
  if (onlyIds || (await siteSettings(context)).members_only) return ids;

  const comment =
    comment_id &&
    (await context.db.first<CommentRow>(sql`${selectComments(visitor)} WHERE c.id = ${comment_id}`));
  return {
    ...ids,
    post: WholePost.parse(presentPost(context, post)),
    comment: comment ? presentComment(context, comment) : null,
  };
}
