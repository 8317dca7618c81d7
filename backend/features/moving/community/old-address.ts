import { z } from 'zod';
import { filledText, id, NotFound, operation, readersInBrowser } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { placePath, visibleInThread } from '../../forum/comments/index.js';
import { listedPosts } from '../../forum/posts/index.js';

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
