import { z } from 'zod';
import {
  Conflict,
  createOnce,
  idempotencyKey,
  members,
  operation,
  text,
  type Context,
  type Member,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { requireVerified } from '../../people/accounts/index.js';
import { commentId, findTarget, type Target, type TargetId } from '../../forum/comments/index.js';
import { alertStaff } from '../../delivery/notifications/index.js';
import { checkInReach, countCreation, postId } from '../../forum/posts/index.js';
import {
  presentReport,
  REMARK_CHARACTERS,
  Report,
  reportColumns,
  reportReason,
  StoredReport,
  type ReportRow,
} from './report.js';

const complaint = {
  reason: reportReason,
  details: text(REMARK_CHARACTERS).default('').describe('What the moderator should know.'),
};
type Complaint = z.output<z.ZodObject<typeof complaint>> & { idempotency_key?: string };

const CreatedReport = Report.extend({ replayed: z.boolean() });

async function insertReport(
  tx: Context<Member>,
  target: Target,
  { reason, details }: Complaint,
): Promise<number> {
  if (target.deleted_at) throw new Conflict('posts:deleted');
  await requireVerified(tx);
  await checkInReach(tx, [target.post_id]);
  const { post_id, comment_id } = target;
  const { id } = await tx.db.orm.save(StoredReport, {
    reporter_id: tx.actor.user.id,
    credential_id: tx.actor.bearer?.id ?? null,
    post_id,
    comment_id,
    reason,
    details,
  });
  await tx.emit('report.created', { report_id: id, post_id, comment_id });
  await alertStaff(tx, 'reports_waiting');
  await countCreation(tx, 'reports');
  return id;
}

function fileReport(
  context: Context<Member>,
  input: TargetId & Complaint,
): Promise<z.input<typeof CreatedReport>> {
  return context.transaction(async (tx) => {
    const target = await findTarget(tx, input, { lock: true });
    const attempt = {
      operation: `${target.noun}_report`,
      key: input.idempotency_key,
      content: [target.id, input.reason, input.details],
    };
    const { id, replayed } = await createOnce(tx, attempt, () => insertReport(tx, target, input));
    const report = await tx.db.one<ReportRow>(
      sql`SELECT ${reportColumns(tx.actor)} FROM reports r WHERE r.id = ${id}`,
    );
    return { ...presentReport(tx, report), replayed };
  });
}

const reporting = { access: members, effect: 'create', output: CreatedReport, run: fileReport } as const;

export const reportPost = operation({
  ...reporting,
  name: 'post_report',
  title: 'Report a post',
  summary:
    'Ask a moderator to look at a post that is spam, abusive or out of place. It hides nothing, and my_reports ' +
    'gives the outcome. To report a fault in the product, use post_create. Safe to retry.',
  route: 'POST /posts/:post_id/reports',
  input: (limits) => z.object({ post_id: postId, ...complaint, idempotency_key: idempotencyKey(limits) }),
});

export const reportComment = operation({
  ...reporting,
  name: 'comment_report',
  title: 'Report a comment',
  summary:
    'Ask a moderator to look at a comment that is spam, abusive or out of place. It hides nothing, and my_reports ' +
    'gives the outcome. Safe to retry.',
  route: 'POST /comments/:comment_id/reports',
  input: (limits) =>
    z.object({ comment_id: commentId, ...complaint, idempotency_key: idempotencyKey(limits) }),
});
