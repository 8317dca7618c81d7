import { z } from 'zod';
import {
  Conflict,
  id,
  NotFound,
  operation,
  staffInBrowser,
  text,
  type Context,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { recordAudit } from '../../site/audit/index.js';
import type { Place } from '../../forum/comments/index.js';
import { lockPosts } from '../../forum/posts/index.js';
import { endStaffAlert, notify } from '../../delivery/notifications/index.js';
import { REMARK_CHARACTERS, reportOutcome, StoredReport } from './report.js';

export const noteToReporters = text(REMARK_CHARACTERS)
  .default('')
  .describe('Shown to those who reported it.');

const decision = reportOutcome.exclude(['pending']);

/** Over `reports r`. */
export const reportsOn = ({ post_id, comment_id }: Place): Sql =>
  sql`r.post_id = ${post_id} AND r.comment_id IS NOT DISTINCT FROM ${comment_id}`;

export const endReportsAlert = (tx: Context): Promise<void> =>
  endStaffAlert(tx, 'reports_waiting', sql`SELECT FROM reports WHERE outcome = 'pending'`);

/** Gives the pending reports that meet `which`, a condition over `reports r`, their outcome. Returns how many. */
export async function settleReports(
  tx: Context,
  which: Sql,
  outcome: z.infer<typeof decision> = 'action_taken',
  note = '',
): Promise<number> {
  const bySpace = await tx.db.rows<{ reporter_ids: (number | null)[]; post_id: number }>(sql`
    WITH settled AS (
      UPDATE reports r SET outcome = ${outcome}, note = ${note}, resolver_id = ${tx.actor.user?.id ?? null}, resolved_at = now()
      WHERE r.outcome = 'pending' AND (${which}) RETURNING reporter_id, post_id)
    SELECT array_agg(reporter_id) AS reporter_ids, min(post_id) AS post_id
    FROM settled JOIN posts p ON p.id = post_id GROUP BY p.space_id`);
  for (const { reporter_ids, post_id } of bySpace)
    await notify(tx, {
      kind: `report_${outcome}`,
      user_ids: reporter_ids,
      path: '/notifications/reports',
      concerns: post_id,
      detail: note,
    });
  if (bySpace.length > 0) await endReportsAlert(tx);
  return bySpace.flatMap(({ reporter_ids }) => reporter_ids).length;
}

export const resolveReport = operation({
  name: 'report_resolve',
  summary:
    'Decide a report, and with it every pending report of the same post or comment. The reporters are told.',
  route: 'POST /reports/:report_id/resolution',
  access: staffInBrowser,
  effect: 'update',
  input: z.object({
    report_id: id,
    outcome: decision,
    note: noteToReporters,
  }),
  output: z.object({ resolved: z.int() }),
  run: (context, { report_id, outcome, note }) =>
    context.transaction(async (tx) => {
      const where = { id: report_id };
      const { post_id } = (await tx.db.orm.findOneBy(StoredReport, where)) ?? {};
      if (post_id) await lockPosts(tx, [post_id]);
      const report = await tx.db.orm.findOneBy(StoredReport, where);
      if (!report) throw new NotFound('moderation:no_report');
      if (report.outcome !== 'pending') throw new Conflict('moderation:report_decided');
      await recordAudit(tx, 'report.resolve', {
        post_id,
        comment_id: report.comment_id,
        outcome,
        note: note || null,
      });
      return { resolved: await settleReports(tx, reportsOn(report), outcome, note) };
    }),
});
