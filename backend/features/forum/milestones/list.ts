import { z } from 'zod';
import {
  fetchPage,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  readers,
  type Context,
  type Page,
  type PageArguments,
} from '../../../core/index.js';
import { all, sql } from '../../../platform/database/index.js';
import { checkSpaceFilter, forumRenderer, milestoneName, postFilters } from '../posts/index.js';
import {
  findProgress,
  Progress,
  selectProgress,
  visibleMilestones,
  withAddress,
  type Outlook,
  type ProgressRow,
} from './progress.js';

export async function fetchMilestones(
  context: Context,
  { released, space, common, ...paging }: PageArguments & Outlook & { released: boolean },
): Promise<Page<ProgressRow & { url: string }>> {
  await checkSpaceFilter(context, { space });
  return fetchPage(context, paging, {
    select: selectProgress(context.actor, { space, common }),
    where: all(
      visibleMilestones(context.actor, { space, common }),
      released ? sql`m.released_at IS NOT NULL` : sql`m.released_at IS NULL`,
    ),
    order: released
      ? orderBy('released', 'DESC', { 'm.released_at': 'timestamptz', 'm.name': 'text' })
      : orderBy('due', 'ASC', { 'm.due': 'text', 'm.name': 'text' }),
    present: (row: ProgressRow) => withAddress(context, row),
  });
}

export const notesOf = async (context: Context, { description }: { description: string }): Promise<string> =>
  description && forumRenderer(context)(description);

export const listMilestones = operation({
  name: 'milestone_list',
  summary:
    'The milestones to come, soonest first, with their progress. Only posts that you can see are counted.',
  route: 'GET /milestones',
  access: readers,
  effect: 'read',
  input: z.object({
    released: z.boolean().default(false).describe('The released ones instead, latest first.'),
    space: postFilters.space,
    ...pageArguments,
  }),
  output: pageOf(Progress),
  run: fetchMilestones,
});

export const showMilestone = operation({
  name: 'milestone_detail',
  summary: 'One milestone and its progress. post_list gives its posts.',
  route: 'GET /milestones/:name',
  access: readers,
  effect: 'read',
  input: z.object({ name: milestoneName }),
  output: Progress.extend({ html: z.string() }),
  async run(context, { name }) {
    const milestone = await findProgress(context, name);
    return { ...milestone, html: await notesOf(context, milestone) };
  },
});
