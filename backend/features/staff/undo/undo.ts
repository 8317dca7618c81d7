import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { z } from 'zod';
import { sql, type Sql } from '../../../platform/database/index.js';
import type { Milestone, Origin, PostValues } from '../../forum/posts/index.js';

/** A page of the manual whose earlier text an undo put back, as the version `made`. */
export interface RestoredPage {
  document_id: number;
  locale: string;
  made: number;
}

/**
 * The taking back of what a member or their credential did or, with `reverses_id`, of another undo. Its changes
 * are in the activity. It outlives the account and the credential, so that it can still be reversed.
 */
@Entity('undos')
export class Undo {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') user_id!: number;
  @Column('int', { nullable: true }) credential_id!: number | null;
  /** For a sweep and its reversal: the number by which callers know that sweep. */
  @Column('int', { nullable: true }) sweep_id!: number | null;
  @Column('int', { nullable: true }) reverses_id!: number | null;
  /** It brings back what was taken back, as every second one in a chain of reversals does. */
  @Column('boolean') restores!: boolean;
  @Column('int', { nullable: true }) actor_id!: number | null;
  @Column('int') post_count!: number;
  @Column('int') comment_count!: number;
  @Column('jsonb') pages!: RestoredPage[];
  /** Those that it removed. */
  @Column('jsonb') milestones!: Pick<Milestone, 'id' | 'name'>[];
  @Column('timestamptz') created_at!: Date;
}

/** One undo at work. */
export interface Undoing {
  undo: Undo;
  since: Date;
  /** It only reads, and so makes nobody wait. */
  dry_run: boolean;
  /** What its earlier steps change and bring back, which a dry run cannot read from the database. */
  planned: { posts: Map<number, PostValues>; milestones: Set<number> };
}

/** A sweep takes all that stands in its member's name, where any other undo goes by the activity. */
export const isSweeping = ({ undo }: Undoing): boolean => undo.sweep_id !== null && !undo.restores;

/** Over `activity`. */
export const toUndo = ({ undo, since }: Undoing): Sql =>
  undo.reverses_id
    ? sql`undo_id = ${undo.reverses_id}`
    : sql`credential_id = ${undo.credential_id} AND created_at >= ${since}`;

export const originOf = ({ undo }: Undoing): Origin => ({
  cause: undo.sweep_id ? 'sweep' : 'undo',
  undo_id: undo.id,
});

export const SKIP_REASONS = ['changed_since', 'gone', 'not_allowed', 'cannot_hide'] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export const Step = z.object({
  post_id: z.int().nullable(),
  comment_id: z.int().nullable(),
  slug: z.string().nullable().describe('Of a page of the manual.'),
  title: z.string().nullable().describe('Null if it is out of your sight.'),
  field: z
    .string()
    .describe(
      'As in the activity; or `support`, `like`, `star`, `page`, `suggestion`, `report` or `new_milestone`.',
    ),
});

/** A step that was taken or, with a reason, left. */
export type Outcome = Partial<z.infer<typeof Step>> & { field: string; reason?: SkipReason };
