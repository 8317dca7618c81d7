import { Not } from 'typeorm';
import { z } from 'zod';
import {
  adminsInBrowser,
  Conflict,
  done,
  NotFound,
  operation,
  text,
  type Context,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { idsOf } from '../../../platform/lists.js';
import { recordAudit } from '../../site/audit/index.js';
import { changePosts, OfferedTag, TAG_COLOURS, tagName } from '../posts/index.js';
import { MOST_OFFERED } from './list.js';

const DESCRIPTION_CHARACTERS = 200;

declare module '../../../core/events.js' {
  interface Events {
    /** A tag was renamed or merged, or with null removed, on every post. */
    'tag.replaced': { from: string; to: string | null };
  }
}

const Retagged = z.object({ post_count: z.int() });

export const describeTag = operation({
  name: 'tag_describe',
  summary: 'Offer a tag on the board and in the composer, or change what is said of it.',
  route: 'PUT /admin/tags',
  access: adminsInBrowser,
  effect: 'idempotent',
  input: z.object({
    name: tagName,
    description: text(DESCRIPTION_CHARACTERS).trim().default(''),
    colour: z.enum(TAG_COLOURS).optional(),
    reserved: z.boolean().optional().describe('Only staff put it on a post.'),
  }),
  output: done,
  run: (context, { name, ...looks }) =>
    context.transaction(async (tx) => {
      if ((await tx.db.orm.countBy(OfferedTag, { name: Not(name) })) >= MOST_OFFERED)
        throw new Conflict('admin:tags.too_many', { limit: MOST_OFFERED });
      await tx.db.orm.upsert(OfferedTag, { name, ...looks }, ['name']);
      await recordAudit(tx, 'tag.describe', { tag: name });
      return { ok: true };
    }),
});

/** Puts `to`, or nothing, in the tag's place everywhere. A post that had both keeps one, where the first stood. */
async function replaceTag(tx: Context, from: string, to: string | null): Promise<z.infer<typeof Retagged>> {
  const posts = await tx.db.rows<{ id: number }>(sql`SELECT id FROM post_tags WHERE tag = ${from}`);
  const replaced = (tags: string[]): string[] => [
    ...new Set(tags.flatMap((tag) => (tag === from ? (to ?? []) : tag))),
  ];
  await changePosts(
    tx,
    idsOf(posts),
    ({ tags, staff_tags }) => ({ tags: replaced(tags), staff_tags: replaced(staff_tags) }),
    { cause: 'retag' },
  );
  const offer = await tx.db.orm.findOneBy(OfferedTag, { name: from });
  await tx.db.orm.delete(OfferedTag, { name: from });
  if (!offer && posts.length === 0) throw new NotFound('admin:tags.missing');
  if (offer && to)
    await tx.db.orm
      .createQueryBuilder()
      .insert()
      .into(OfferedTag)
      .values({ ...offer, name: to })
      .orIgnore()
      .execute();
  await tx.emit('tag.replaced', { from, to });
  await recordAudit(tx, to ? 'tag.rename' : 'tag.remove', { tag: from, to, posts: posts.length });
  return { post_count: posts.length };
}

export const renameTag = operation({
  name: 'tag_rename',
  summary: 'Rename a tag on every post. Where the new name is already a tag, the two are merged.',
  route: 'POST /admin/tags/renaming',
  access: adminsInBrowser,
  effect: 'update',
  input: z.object({ name: tagName, new_name: tagName }),
  output: Retagged,
  run: (context, { name, new_name }) => context.transaction((tx) => replaceTag(tx, name, new_name)),
});

export const removeTag = operation({
  name: 'tag_remove',
  summary: 'Take a tag off every post, and offer it no more.',
  route: 'DELETE /admin/tags',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({ name: tagName }),
  output: Retagged,
  run: (context, { name }) => context.transaction((tx) => replaceTag(tx, name, null)),
});
