import { z } from 'zod';
import {
  operation,
  pageArguments,
  pageOf,
  readers,
  time,
  type Context,
  type Page,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { postFilters, PostSummary } from '../posts/index.js';
import { fetchMilestones, notesOf } from './list.js';
import { postsOfMilestone, Progress } from './progress.js';

const RELEASES_PER_PAGE = 10;
const POSTS_PER_RELEASE = 100;

const Fixed = PostSummary.pick({ id: true, kind: true, title: true });

const Release = Progress.pick({
  name: true,
  description: true,
  space: true,
  resolved_count: true,
  url: true,
}).extend({
  released_at: time,
  html: z.string(),
  posts: z.array(Fixed).describe(`Its resolved posts, most supported first: ${POSTS_PER_RELEASE} at most.`),
});
export type Release = z.input<typeof Release> & { id: number };

export async function fetchReleases(
  context: Context,
  { cursor, space }: { cursor?: string; space?: string },
): Promise<Page<Release>> {
  const outlook = { space, common: true };
  const page = await fetchMilestones(context, {
    ...outlook,
    released: true,
    cursor,
    limit: RELEASES_PER_PAGE,
  });
  const items: Release[] = [];
  for (const { released_at, ...milestone } of page.items) {
    const posts = await context.db.rows<z.input<typeof Fixed>>(sql`
      SELECT p.id, p.kind, p.title FROM posts p, milestones m
      WHERE m.id = ${milestone.id} AND p.status = 'resolved' AND ${postsOfMilestone(context.actor, outlook)}
      ORDER BY p.support_count DESC, p.id DESC LIMIT ${POSTS_PER_RELEASE}`);
    if (released_at)
      items.push({ ...milestone, released_at, posts, html: await notesOf(context, milestone) });
  }
  return { ...page, items };
}

export const showChangelog = operation({
  name: 'changelog_list',
  summary:
    'The released milestones, latest first, each with the posts that it resolved, unless they are confidential.',
  route: 'GET /changelog',
  access: readers,
  effect: 'read',
  input: z.object({ cursor: pageArguments.cursor, space: postFilters.space }),
  output: pageOf(Release),
  run: fetchReleases,
});
