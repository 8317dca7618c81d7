import { Column, Entity, IsNull, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import { NotFound, type Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { chargeStorage, type Classification } from '../../documents/store/index.js';
import type { Standing } from '../organizations/index.js';
import type { Problem } from './problems.js';

export const KINDS = ['file', 'url', 'text', 'correction'] as const;
export const STATES = ['awaiting_upload', 'uploaded', 'queued', 'running', 'done', 'failed'] as const;

@Entity('import_jobs')
export class ImportJob {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') organization_id!: number;
  @Column('int', { nullable: true }) author_id!: number | null;
  @Column('int', { nullable: true }) credential_id!: number | null;
  @Column('text') kind!: (typeof KINDS)[number];
  /** The file's name, the address, the text's title, or the path that a correction is for. */
  @Column('text', { nullable: true }) source!: string | null;
  /** Like the file, it is kept only until the job ends. */
  @Column('text', { nullable: true }) text!: string | null;
  @Column('text', { nullable: true }) classification!: Classification | null;
  /** A reviewer's own upload, whose new documents are approved at once. */
  @Column('boolean') publish!: boolean;
  @Column('bytea', { nullable: true }) upload_hash!: Buffer | null;
  @Column('text', { nullable: true }) file_key!: string | null;
  @Column('int') file_bytes!: number;
  @Column('text') state!: (typeof STATES)[number];
  @Column('int') attempts!: number;
  /** Parts of a file or text; pages of a crawl. */
  @Column('int') done!: number;
  @Column('int') total!: number;
  @Column('jsonb') problems!: Problem[];
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz', { nullable: true }) finished_at!: Date | null;
}

/** Which piece of which source a proposal was drafted from. It is what makes a second run add nothing. */
@Entity('import_drafts')
export class ImportDraft {
  @PrimaryColumn('bytea') fingerprint!: Buffer;
  @PrimaryColumn('int') proposal_id!: number;
  @Column('int', { nullable: true }) job_id!: number | null;
  @Column('text', { nullable: true }) place!: string | null;
  /** What the source said, where the proposal says something else. It is erased with the document. */
  @Column('text', { nullable: true }) edition!: string | null;
}

/** Over `import_jobs j`. A credential sees its own; a person in a browser sees their agents' too. */
export const ownJobs = ({ actor }: Context, { organization, classifications }: Standing): Sql => sql`(
  j.organization_id = ${organization.id} AND (j.classification IS NULL OR j.classification = ANY(${classifications}))
  AND ${actor.bearer ? sql`j.credential_id = ${actor.bearer.id}` : sql`j.author_id = ${actor.user?.id}`})`;

export async function findOwnJob(context: Context, standing: Standing, id: number): Promise<ImportJob> {
  const job = await context.db.first<ImportJob>(sql`
    SELECT j.* FROM import_jobs j WHERE j.id = ${id} AND ${ownJobs(context, standing)}`);
  if (!job) throw new NotFound('imports:not_found');
  return job;
}

/** Ends a job once, and lets go of its source. */
export function finishJob(
  context: Context,
  id: number,
  state: 'done' | 'failed',
  problems: Problem[],
): Promise<void> {
  return context.transaction(async (tx) => {
    const job = await tx.db.orm.findOne(ImportJob, {
      where: { id, finished_at: IsNull() },
      lock: { mode: 'pessimistic_write' },
    });
    if (!job) return;
    const released = { text: null, upload_hash: null, file_key: null, file_bytes: 0 };
    await tx.db.orm.update(ImportJob, id, { state, problems, finished_at: () => 'now()', ...released });
    await releaseFile(tx, job);
  });
}

export async function releaseFile(
  context: Context,
  { organization_id, file_key, file_bytes }: ImportJob,
): Promise<void> {
  if (!file_key) return;
  await chargeStorage(context, organization_id, -file_bytes);
  context.db.afterCommit(() => {
    context.files
      .remove(file_key)
      .catch((err: unknown) => context.log.warn({ err }, 'an imported file stays on disk'));
  });
}
