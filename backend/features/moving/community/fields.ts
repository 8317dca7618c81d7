import type { Context } from '../../../core/index.js';
import { ensureMilestone, type PostChange } from '../../forum/posts/index.js';
import type { Accounts } from './people.js';
import type { ForeignPost } from './records.js';

export type FieldsOf = (post: ForeignPost) => PostChange & Pick<ForeignPost, 'title'>;

/** Makes the milestones that these posts name. What is returned gives a post's fields as Stoa holds them. */
export async function prepareFields(
  tx: Context,
  posts: ForeignPost[],
  accounts: Accounts,
): Promise<FieldsOf> {
  const milestones = new Map<string, number>();
  for (const { milestone } of posts) {
    if (!milestone || milestones.has(milestone.name)) continue;
    const due_on = milestone.due?.toISOString().slice(0, 10);
    milestones.set(milestone.name, await ensureMilestone(tx, { name: milestone.name, due_on }));
  }
  return ({ title, kind, status, tags, locked, priority, assignee, milestone }) => ({
    title,
    kind,
    status,
    tags,
    staff_tags: tags,
    locked,
    priority,
    assignee_id: assignee && accounts.assigneeOf(assignee),
    milestone_id: milestone && milestones.get(milestone.name),
  });
}
