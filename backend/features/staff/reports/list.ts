import { z } from 'zod';
import {
  author,
  authorWithId,
  fetchPage,
  membersReading,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  staffInBrowser,
} from '../../../core/index.js';
import { sliceOf, sql } from '../../../platform/database/index.js';
import { presentReport, Report, reportColumns, type ReportRow } from './report.js';
import { isOnShow, readsSpaceId } from '../../forum/posts/index.js';

const NEWEST_FIRST = orderBy('reports', 'DESC', { 'r.id': 'int' });
const OLDEST_FIRST = orderBy('queue', 'ASC', { 'r.id': 'int' });

export const listMyReports = operation({
  name: 'my_reports',
  title: 'List your reports',
  summary: 'The reports that you filed, newest first. Use it to learn what the moderators decided.',
  route: 'GET /me/reports',
  access: membersReading,
  effect: 'read',
  input: z.object(pageArguments),
  output: pageOf(Report),
  run: (context, paging) =>
    fetchPage(context, paging, {
      select: sql`SELECT ${reportColumns(context.actor)} FROM reports r`,
      within: sliceOf('r.reporter_id', context.actor.user.id),
      where: readsSpaceId(context.actor, sql`(SELECT space_id FROM posts WHERE id = r.post_id)`),
      order: NEWEST_FIRST,
      present: (report: ReportRow) => presentReport(context, report),
    }),
});

const ForStaff = z.object({
  reporter: author,
  resolver: author,
  author: author.describe('Of what was reported.'),
  via_agent: z.boolean(),
  excerpt: z.string(),
  hidden: z.boolean(),
});

export const listReports = operation({
  name: 'report_list',
  summary: 'The reports that await a decision, longest waiting first; or the resolved ones, newest first.',
  route: 'GET /reports',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({ resolved: z.boolean().default(false), ...pageArguments }),
  output: pageOf(Report.extend(ForStaff.shape)),
  run: (context, { resolved, ...paging }) =>
    fetchPage(context, paging, {
      select: sql`
        SELECT ${reportColumns(context.actor)}, ${authorWithId('r.reporter_id')} AS reporter,
          ${authorWithId('r.resolver_id')} AS resolver, ${authorWithId('w.author_id')} AS author,
          w.via_agent, left(w.body, 600) || CASE WHEN length(w.body) > 600 THEN '…' ELSE '' END AS excerpt, NOT w.shown AS hidden
        FROM reports r, LATERAL (
          SELECT author_id, via_agent, body, ${isOnShow('c')} AS shown FROM comments c WHERE id = r.comment_id UNION ALL
          SELECT author_id, via_agent, body, ${isOnShow('p')} FROM posts p WHERE id = r.post_id AND r.comment_id IS NULL
        ) w`,
      where: resolved ? sql`r.outcome <> 'pending'` : sql`r.outcome = 'pending'`,
      order: resolved ? NEWEST_FIRST : OLDEST_FIRST,
      present: (report: ReportRow & z.input<typeof ForStaff>) => ({
        ...report,
        ...presentReport(context, report),
      }),
    }),
});
