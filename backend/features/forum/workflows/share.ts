import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { NotFound, type App, type Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { findVisiblePost, type PostRow } from '../posts/index.js';
import { WORKFLOW_FORMATS } from './graph/graph.js';
import type { Drawing } from './graph/layout.js';
import { Redaction } from './sanitizer/sanitize.js';

export const ShareFacts = z.object({
  format: z.enum(WORKFLOW_FORMATS),
  node_count: z.int(),
  size: z.int().describe('Of the sanitized file, in bytes.'),
  redactions: z.array(Redaction).describe('Each place where a secret was replaced.'),
});
export type ShareFacts = z.infer<typeof ShareFacts>;

@Entity('workflow_shares')
export class WorkflowShare {
  @PrimaryColumn('int') post_id!: number;
  @Column('text') document!: string;
  @Column('text') format!: ShareFacts['format'];
  @Column('int') node_count!: number;
  @Column('json') redactions!: Redaction[];
  @Column('json') drawing!: Drawing;
  /** The values that its author chose to show, which later rules leave alone too. */
  @Column('json', { default: [] }) kept!: string[];
}

export const factColumns = sql`format, node_count, octet_length(document) AS size, redactions`;

/** The only way to load a share for a caller: it is as visible as its post. */
export async function findShare<Row>(
  context: Context,
  postId: number,
  columns: Sql,
): Promise<{ post: PostRow; share: Row | undefined }> {
  const post = await findVisiblePost(context, postId);
  return {
    post,
    share: await context.db.first<Row>(
      sql`SELECT ${columns} FROM workflow_shares WHERE post_id = ${post.id}`,
    ),
  };
}

export async function requireShare<Row>(
  context: Context,
  postId: number,
  columns: Sql,
): Promise<{ post: PostRow; share: Row }> {
  const { post, share } = await findShare<Row>(context, postId, columns);
  if (!share) throw new NotFound('workflows:no_workflow');
  return { post, share };
}

export async function deleteShare({ db }: App, { post_id }: { post_id: number }): Promise<void> {
  await db.orm.delete(WorkflowShare, post_id);
}
