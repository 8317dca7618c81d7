import type { App } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';

/** What a thread may hold besides comments, for any reader. */
export type Extras = Record<'polls' | 'changes' | 'references' | 'badges', boolean>;

/** Most threads have few of these, and learning that costs less than asking for one of them under its rules. */
export const extrasOf = ({ db }: App, postId: number): Promise<Extras> =>
  db.one(
    quick(sql`
    SELECT EXISTS (SELECT FROM polls WHERE post_id = p.id) AS polls,
      EXISTS (SELECT FROM activity WHERE post_id = p.id AND comment_id IS NULL AND type <> 'post.created') AS changes,
      EXISTS (
        SELECT FROM post_mentions WHERE mentioned_id = p.id UNION ALL SELECT FROM posts WHERE duplicate_of = p.id
        UNION ALL SELECT FROM code_links WHERE post_id = p.id) AS references,
      EXISTS (SELECT FROM groups WHERE badge) AS badges
    FROM (SELECT ${postId}::int AS id) p`),
  );
