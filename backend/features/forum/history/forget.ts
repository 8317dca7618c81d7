import { In, IsNull, Not } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { Activity, type Value } from '../../site/activity/index.js';
import { deleteWithVersions } from '../attachments/index.js';
import { CommentRevision, type Target } from '../comments/index.js';
import { Post, PostRevision, type Revision } from '../posts/index.js';

/** A title or a tag stays in the activity only as long as some version holds it. */
async function forgetWords({ db }: Context, post_id: number): Promise<void> {
  const select = { title: true, tags: true };
  const versions = [
    ...(await db.orm.find(Post, { select, where: { id: post_id } })),
    ...(await db.orm.find(PostRevision, { select, where: { post_id } })),
  ];
  const titles = new Set<unknown>(versions.map(({ title }) => title));
  const tags = new Set<unknown>(versions.flatMap(({ tags }) => tags));
  function left(field: string, value: Value): Value {
    if (field === 'title') return titles.has(value) ? value : null;
    if (field.endsWith('tags') && Array.isArray(value))
      return (value as string[]).filter((tag) => tags.has(tag));
    if (field !== 'created' || !value) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, first]) => [name, left(name, first as Value)]),
    );
  }

  const type = In(['post.created', 'post.title', 'post.tags', 'post.staff_tags']);
  for (const change of await db.orm.findBy(Activity, { post_id, type })) {
    const field = change.type.replace('post.', '');
    const [old_value, new_value] = [left(field, change.old_value), left(field, change.new_value)];
    await db.orm.save(Activity, { id: change.id, old_value, new_value });
  }
}

/** Erases one earlier version or, after a deletion, all. Returns how many there were. */
export async function forgetVersions(
  tx: Context,
  { post_id, comment_id, author_id }: Target,
  version?: number,
): Promise<number> {
  const [entity, own] = comment_id ? [CommentRevision, { comment_id }] : [PostRevision, { post_id }];
  const revisions = await tx.db.orm.findBy<Revision>(entity, own as object);
  const bodies = (erased: boolean): string[] =>
    revisions
      .filter((revision) => (!version || revision.version === version) === erased)
      .map(({ body }) => body);
  await deleteWithVersions(tx, author_id, bodies(true), bodies(false));
  await tx.db.orm.delete<Revision>(entity, version ? { ...own, version } : own);
  if (!comment_id) await forgetWords(tx, post_id);
  // An agent's reason for a change may quote the text. A moderator's for hiding it is the audit log's.
  const explained = {
    post_id,
    comment_id: comment_id ?? IsNull(),
    type: Not(In(['post.visibility', 'comment.visibility'])),
  };
  await tx.db.orm.update(Activity, explained, { reason: null });
  return bodies(true).length;
}
