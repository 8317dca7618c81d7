import { Invalid, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { Post, PostChange, Space } from '../posts/index.js';

/** The ids of the milestones that posts of this space cannot have. */
export async function foreignMilestones({ db }: Context, { id, parent_id }: Space): Promise<number[]> {
  const foreign = await db.rows<{ id: number }>(
    sql`SELECT id FROM milestones WHERE space_id <> ${id} AND space_id IS DISTINCT FROM ${parent_id}`,
  );
  return foreign.map((milestone) => milestone.id);
}

/** What arriving in a space does to a post. It leaves its old space's milestone behind. */
export function arrivalIn(post: Post, [from, to]: [Space, Space], foreign: number[]): PostChange {
  const decided = !to.tracking || post.status !== 'open' || Boolean(post.assignee_id ?? post.priority);
  return {
    space_id: to.id,
    milestone_id: post.milestone_id && foreign.includes(post.milestone_id) ? null : undefined,
    triaged: from.tracking === to.tracking ? undefined : decided,
  };
}

export function checkMilestone(foreign: number[], id: number | null | undefined): void {
  if (id && foreign.includes(id)) throw new Invalid('milestone', 'spaces:milestone_elsewhere');
}
