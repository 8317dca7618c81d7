import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { lockPosts } from '../../forum/posts/index.js';

const FIELDS = ['title', 'body', 'kind', 'tags', 'status', 'duplicate_of', 'accepted_comment_id', 'locked'];
const TRIAGE = ['assignee_id', 'priority', 'milestone_id'];

/** Those of these posts in which a person has changed what an import sets. They stay locked. */
export async function changedHere(tx: Context, ids: number[]): Promise<Set<number>> {
  await lockPosts(tx, ids);
  const rows = await tx.db.rows<{ post_id: number }>(sql`
    SELECT DISTINCT post_id FROM activity
    WHERE post_id = ANY(${ids}) AND comment_id IS NULL AND cause IS DISTINCT FROM 'import'
      AND type = ANY(${[...FIELDS, ...TRIAGE].map((field) => `post.${field}`)})`);
  return new Set(rows.map(({ post_id }) => post_id));
}
