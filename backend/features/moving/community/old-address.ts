import { z } from 'zod';
import { filledText, id, NotFound, operation, readersInBrowser } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { placePath, visibleInThread } from '../../forum/comments/index.js';
import { listedPosts, readsSpace } from '../../forum/posts/index.js';
import { hasProfileFor } from '../../forum/profiles/index.js';
import { spacePath } from '../../forum/spaces/index.js';
import { FORMATS } from './formats.js';
import { usernameOf } from './people.js';

export const followOldAddress = operation({
  name: 'old_address',
  summary: 'Where an address of the site that a post was imported from leads here.',
  route: 'page',
  access: readersInBrowser,
  effect: 'read',
  input: z.object({
    id: filledText(100),
    sources: z.array(z.string()).describe('Those whose addresses have this shape, the likeliest first.'),
    reply: id.optional().describe("A Discourse post's number in its topic."),
  }),
  output: z.object({ path: z.string() }),
  async run({ db, actor }, { id, sources, reply }) {
    const [place, other] = await db.rows<{ post_id: number; comment_id: number | null; source: string }>(sql`
      SELECT o.post_id, o.source, (
        SELECT c.id FROM imported_comments i JOIN comments c ON c.id = i.comment_id
        WHERE i.post_id = o.post_id AND i.key = ${String(reply)} AND ${visibleInThread(actor)}
      ) AS comment_id
      FROM post_origins o JOIN posts p ON p.id = o.post_id
      WHERE lower(o.id) = lower(${id}) AND o.source = ANY(${sources}) AND ${listedPosts(actor)}
      ORDER BY array_position(${sources}::text[], o.source) LIMIT 2`);
    if (!place) throw new NotFound('posts:not_found');
    // Two repositories both have an issue of this number, and the search shows both.
    return {
      path: other?.source === place.source ? `/search?q=${encodeURIComponent(`#${id}`)}` : placePath(place),
    };
  },
});

export const followOldCategory = operation({
  name: 'old_category',
  summary: 'The space that a category of an imported forum became.',
  route: 'page',
  access: readersInBrowser,
  effect: 'read',
  input: z.object({ category: filledText(300).describe('Its id, or else its slug.') }),
  output: z.object({ path: z.string() }),
  async run({ db, actor }, { category }) {
    const space = await db.first<{ slug: string }>(sql`
      SELECT space.slug FROM imported_spaces i JOIN spaces space ON space.id = i.space_id
      WHERE lower(${category}) IN (i.key, i.slug) AND ${readsSpace(actor)}
      ORDER BY i.is_known DESC, space.parent_id NULLS FIRST, i.id LIMIT 1`);
    if (!space) throw new NotFound('spaces:not_found');
    return { path: spacePath(space.slug) };
  },
});

export const followOldProfile = operation({
  name: 'old_profile',
  summary:
    'The profile of somebody who had this name in an imported forum, or before they claimed their account.',
  route: 'page',
  access: readersInBrowser,
  effect: 'read',
  input: z.object({ username: filledText(200) }),
  output: z.object({ path: z.string() }),
  async run({ db, actor }, { username }) {
    const names = [username, usernameOf(username, FORMATS.discourse) ?? ''].map((name) => name.toLowerCase());
    const user = await db.first<{ username: string }>(sql`
      SELECT u.username FROM imported_people i JOIN users u ON u.id = i.user_id
      WHERE i.name = ANY(${names}) AND ${hasProfileFor(actor)}`);
    if (!user) throw new NotFound('profile:not_found');
    return { path: `/u/${encodeURIComponent(user.username)}` };
  },
});
