import { z } from 'zod';
import { isStaffInBrowser, NotFound, time, type Actor, type App, type Context } from '../../../core/index.js';
import { all, sql, type Sql } from '../../../platform/database/index.js';
import { commonPosts, familyOf, listedPosts, matchingFilters, readsSpaceId } from '../posts/index.js';

export const Progress = z.object({
  name: z.string(),
  description: z.string().describe('Markdown.'),
  space: z.string().nullable().describe('The space that it belongs to, if any.'),
  due_on: z.string().nullable(),
  released_at: time.nullable(),
  open_count: z.int().describe('Open, planned or in progress.'),
  resolved_count: z.int(),
  dropped_count: z.int().describe('Declined or merged.'),
  url: z.string(),
});
export type ProgressRow = Omit<z.input<typeof Progress>, 'url'> & { id: number };

export interface Outlook {
  /** Only this space's milestones and posts. */
  space?: string;
  /** Only what every reader of a space sees, so that staff see what they publish. */
  common?: boolean;
}

/** Over `posts p` and `milestones m`. */
export const postsOfMilestone = (actor: Actor, { space, common }: Outlook): Sql =>
  all(
    sql`p.milestone_id = m.id`,
    common ? commonPosts(actor) : listedPosts(actor),
    matchingFilters(actor, { space }),
  );

/** Over `milestones m`. */
export const inReadableSpace = (actor: Actor): Sql =>
  sql`(m.space_id IS NULL OR ${readsSpaceId(actor, sql`m.space_id`)})`;

/** Over `milestones m`. One that is no more than a name on posts out of the actor's sight would betray them. */
export function visibleMilestones(actor: Actor, outlook: Outlook = {}): Sql {
  const known =
    isStaffInBrowser(actor) && !outlook.common ? sql`TRUE` : sql`m.description <> '' OR m.due_on IS NOT NULL`;
  const wanted = all(known, outlook.space && sql`m.space_id = ANY(${familyOf(actor, outlook.space)})`);
  return all(
    inReadableSpace(actor),
    sql`${wanted} OR EXISTS (SELECT FROM posts p WHERE ${postsOfMilestone(actor, outlook)})`,
  );
}

/** Over `milestones m`, which also has `due`: a day to sort by, with the undated last. */
export function selectProgress(actor: Actor, outlook: Outlook = {}): Sql {
  const countOf = (statuses: string[]): Sql =>
    sql`(SELECT count(*)::int FROM posts p WHERE ${postsOfMilestone(actor, outlook)} AND p.status = ANY(${statuses}))`;
  return sql`
    SELECT m.id, m.name, m.description, m.due_on::text, m.due, m.released_at, (SELECT slug FROM spaces WHERE id = m.space_id) AS space,
      ${countOf(['open', 'planned', 'in_progress'])} AS open_count, ${countOf(['resolved'])} AS resolved_count,
      ${countOf(['declined', 'duplicate'])} AS dropped_count
    FROM (SELECT *, coalesce(due_on::text, '9999-99-99') AS due FROM milestones) m`;
}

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
