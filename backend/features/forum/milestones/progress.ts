import { z } from 'zod';
import { isStaffInBrowser, NotFound, time, type Actor, type App, type Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { listedPosts } from '../posts/index.js';

export const Progress = z.object({
  name: z.string(),
  description: z.string().describe('Markdown.'),
  due_on: z.string().nullable(),
  released_at: time.nullable(),
  open_count: z.int().describe('Open, planned or in progress.'),
  resolved_count: z.int(),
  dropped_count: z.int().describe('Declined or merged.'),
  url: z.string(),
});
export type ProgressRow = Omit<z.input<typeof Progress>, 'url'> & { id: number };

/** Over `milestones m`. One that is no more than a name on posts out of the actor's sight would betray them. */
export const visibleMilestones = (actor: Actor): Sql =>
  isStaffInBrowser(actor)
    ? sql`TRUE`
    : sql`(m.description <> '' OR m.due_on IS NOT NULL
        OR EXISTS (SELECT FROM posts p WHERE p.milestone_id = m.id AND ${listedPosts(actor)}))`;

function countOf(actor: Actor, statuses: string[]): Sql {
  return sql`(SELECT count(*)::int FROM posts p WHERE p.milestone_id = m.id AND ${listedPosts(actor)} AND p.status = ANY(${statuses}))`;
}

/** Over `milestones m`, which also has `due`: a day to sort by, with the undated last. */
export const selectProgress = (actor: Actor): Sql => sql`
  SELECT m.id, m.name, m.description, m.due_on::text, m.due, m.released_at,
    ${countOf(actor, ['open', 'planned', 'in_progress'])} AS open_count, ${countOf(actor, ['resolved'])} AS resolved_count,
    ${countOf(actor, ['declined', 'duplicate'])} AS dropped_count
  FROM (SELECT *, coalesce(due_on::text, '9999-99-99') AS due FROM milestones) m`;

export const milestonePath = (name: string): string => `/milestones/${encodeURIComponent(name)}`;

export const withAddress = <Row extends ProgressRow>({ url }: App, row: Row): Row & { url: string } => ({
  ...row,
  url: url(milestonePath(row.name)),
});

export async function findProgress(context: Context, name: string): Promise<ProgressRow & { url: string }> {
  const { db, actor } = context;
  const row = await db.first<ProgressRow>(
    sql`${selectProgress(actor)} WHERE lower(m.name) = lower(${name}) AND ${visibleMilestones(actor)}`,
  );
  if (!row) throw new NotFound('milestones:not_found');
  return withAddress(context, row);
}
