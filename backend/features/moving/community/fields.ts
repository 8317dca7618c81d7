import type { Context } from '../../../core/index.js';
import { ensureMilestone, GENERAL, type PostChange, type Space } from '../../forum/posts/index.js';
import { foreignMilestones } from '../../forum/spaces/index.js';
import { oneLine } from './fit.js';
import type { Accounts } from './people.js';
import type { ForeignPost } from './records.js';

export type FieldsOf = (post: ForeignPost) => PostChange & Pick<ForeignPost, 'title'>;

/** Makes the milestones that these posts name. What is returned gives a post's fields as Stoa holds them. */
export async function prepareFields(
  tx: Context,
  spaces: Map<ForeignPost, Space>,
  accounts: Accounts,
): Promise<FieldsOf> {
  const milestones = new Map<string, number>();
  const keyOf = (post: ForeignPost): string => `${spaces.get(post)?.id} ${post.milestone?.name}`;
  for (const [post, space] of spaces) {
    if (post.milestone && !milestones.has(keyOf(post)))
      milestones.set(keyOf(post), await milestoneIn(tx, space, post.milestone));
  }
  return (post) => {
    const { title, kind, status, tags, locked, priority, assignee, milestone } = post;
    return {
      title,
      kind,
      status,
      tags,
      staff_tags: tags,
      locked,
      priority,
      assignee_id: assignee && accounts.assigneeOf(assignee),
      milestone_id: milestone && milestones.get(keyOf(post)),
    };
  };
}

async function milestoneIn(
  tx: Context,
  space: Space,
  { name, due }: { name: string; due?: Date },
): Promise<number> {
  const fields = {
    due_on: due?.toISOString().slice(0, 10),
    space_id: space.id === GENERAL ? null : space.id,
  };
  const id = await ensureMilestone(tx, { ...fields, name });
  // Two products may both have a 1.0.
  if (!(await foreignMilestones(tx, space)).includes(id)) return id;
  return ensureMilestone(tx, { ...fields, name: `${oneLine(name, 47)} (${space.slug})` });
}
