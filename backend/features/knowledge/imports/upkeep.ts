import { In, IsNull, LessThan, type FindOperator, type FindOptionsWhere } from 'typeorm';
import { job, MINUTE, on, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { finishJob, ImportJob } from './job.js';

const DAY = 24 * 60 * MINUTE;

const olderThan = (seconds: number): FindOperator<Date> => LessThan(new Date(Date.now() - seconds * 1000));

async function abandon(
  context: Context,
  which: FindOptionsWhere<ImportJob>,
  code = 'gave_up',
): Promise<void> {
  const jobs = await context.db.orm.find(ImportJob, {
    select: { id: true },
    where: { ...which, finished_at: IsNull() },
  });
  for (const { id } of jobs) await finishJob(context, id, 'failed', [{ code }]);
}

export const sweepImports = job({
  name: 'import-sweep',
  everySeconds: 10 * MINUTE,
  async run(context) {
    const created_at = olderThan(2 * context.config.imports.upload_seconds);
    await abandon(context, { state: In(['awaiting_upload', 'uploaded']), created_at }, 'never_started');
    await abandon(context, { created_at: olderThan(2 * DAY) });
    await context.db.orm.delete(ImportJob, { finished_at: olderThan(30 * DAY) });
  },
});

export const eraseEditions = on('document.removed', ({ db }, { document_id }) =>
  db.run(sql`
    UPDATE import_drafts SET edition = NULL
    WHERE proposal_id IN (SELECT id FROM proposals WHERE document_id = ${document_id})`),
);

// The rows go by themselves; their files would stay.
export const releaseFiles = [
  on('organization.deleted', (tx, { organization_id }) => abandon(tx, { organization_id })),
  on('user.deleting', (tx, { user_id }) => abandon(tx, { author_id: user_id })),
];
