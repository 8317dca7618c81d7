import { z } from 'zod';
import {
  adminsInBrowser,
  boundedCount,
  countUpTo,
  fetchPage,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  readers,
  type Actor,
} from '../../../core/index.js';
import { quick, raw, sql, type Sql } from '../../../platform/database/index.js';
import { commonPosts, TAG_COLOURS } from '../posts/index.js';

const RECENT_POSTS = 500;
const MOST_RECENT_TAGS = 30;
export const MOST_OFFERED = 200;

const Tag = z.object({
  name: z.string(),
  description: z.string(),
  colour: z.enum(TAG_COLOURS),
  reserved: z.boolean().describe('Only staff put it on a post.'),
});
type Tag = z.infer<typeof Tag>;

// Every view of the board asks for these.
const offeredTags = quick(sql`SELECT name, description, colour, reserved FROM offered_tags ORDER BY name`);

const recentTags = (actor: Actor): Sql => sql`
  SELECT name, '' AS description, 'gray' AS colour, FALSE AS reserved FROM (
    SELECT p.tags FROM posts p WHERE ${commonPosts(actor)} ORDER BY p.last_activity_at DESC LIMIT ${raw(String(RECENT_POSTS))}
  ) recent, unnest(tags) AS name
  WHERE name NOT IN (SELECT name FROM offered_tags) GROUP BY name ORDER BY count(*) DESC, name LIMIT ${MOST_RECENT_TAGS}`;

export const listTags = operation({
  name: 'tag_list',
  summary: 'The tags that the administrators offer, by name.',
  route: 'GET /tags',
  access: readers,
  effect: 'read',
  input: z.object({
    recent: z
      .boolean()
      .default(false)
      .describe('After them, the other tags that lately active posts use most.'),
  }),
  output: z.object({ items: z.array(Tag) }),
  run: async ({ db, actor }, { recent }) => ({
    items: [...(await db.rows<Tag>(offeredTags)), ...(recent ? await db.rows<Tag>(recentTags(actor)) : [])],
  }),
});

// Hops along the index from each tag to the next, so that its cost follows the tags and not the posts.
const everyTag = sql`(
  WITH RECURSIVE used (name) AS (
    SELECT min(tag) FROM post_tags UNION ALL
    SELECT (SELECT min(tag) FROM post_tags WHERE tag > name) FROM used WHERE name IS NOT NULL
  )
  SELECT name FROM used WHERE name IS NOT NULL UNION SELECT name FROM offered_tags
)`;

const TagUse = Tag.extend({
  offered: z.boolean(),
  post_count: boundedCount,
});

export const listTagUse = operation({
  name: 'tag_usage_list',
  summary: 'Every tag that is offered or that a post carries, hidden posts too, by name.',
  route: 'GET /admin/tags',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object(pageArguments),
  output: pageOf(TagUse),
  run: (context, paging) =>
    fetchPage<z.infer<typeof TagUse>>(context, paging, {
      select: sql`
        SELECT t.name, coalesce(o.description, '') AS description, o.name IS NOT NULL AS offered,
          coalesce(o.colour, 'gray') AS colour, coalesce(o.reserved, FALSE) AS reserved,
          ${countUpTo(sql`SELECT FROM post_tags WHERE tag = t.name`)} AS post_count
        FROM ${everyTag} t LEFT JOIN offered_tags o USING (name)`,
      order: orderBy('tags', 'ASC', { 't.name': 'text' }),
    }),
});
