// What earlier runs brought. It is written in the transaction that writes the posts, so a run can end anywhere.
// It has no foreign keys: what was deleted here must not come back with the next run.
import { Column, Entity, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { portions } from '../../../platform/lists.js';

@Entity('imported_posts')
export class ImportedPost {
  @PrimaryColumn('text') source!: string;
  @PrimaryColumn('text') key!: string;
  @PrimaryColumn('int') post_id!: number;
  @Column('text') title_hash!: string;
  @Column('text', { nullable: true }) body_hash!: string | null;
  @Column('timestamptz', { nullable: true }) written_at!: Date | null;
  /** Its last change at the source, so that an older export undoes nothing. */
  @Column('timestamptz', { nullable: true }) changed_at!: Date | null;
  /** The key or id of its original, until that is here too. */
  @Column('text', { nullable: true }) duplicate_key!: string | null;
  /** An import took it down. If staff show it again, it stays. */
  @Column('boolean') withheld!: boolean;
  @Column('boolean') number_kept!: boolean;
}

@Entity('imported_comments')
export class ImportedComment {
  @PrimaryColumn('int') post_id!: number;
  @PrimaryColumn('text') key!: string;
  /** Null if it was withheld from the first, so that an export which does not tell cannot bring it. */
  @Column('int', { nullable: true }) comment_id!: number | null;
  @Column('text', { nullable: true }) body_hash!: string | null;
  @Column('boolean') withheld!: boolean;
}

/** A text, with no comment the post's own, that names a post by the number it had at its source. */
@Entity('imported_references')
export class ImportedReference {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') source!: string;
  @Column('text') key!: string;
  @Column('int') post_id!: number;
  @Column('int', { nullable: true }) comment_id!: number | null;
}

/** How far a run through the API has come. A run that ends removes it, so the next reads all again. */
@Entity('import_cursors')
export class ImportCursor {
  @PrimaryColumn('text') repository!: string;
  @Column('text') list!: 'issues' | 'discussions' | 'topics';
  @Column('text', { nullable: true }) after!: string | null;
}

/** History is corrected in place: no version is made, and nobody is told. */
export const AS_HISTORY = { cause: 'import', amend: true } as const;

const ROWS_AT_ONCE = 2000;

export const lockImports = ({ db }: Context): Promise<unknown> =>
  db.run(sql`SELECT pg_advisory_xact_lock(hashtext('stoa forum import'))`);

/** Runs one batch in a transaction, during which no other import writes. */
export function inTurn<T>(context: Context, work: (tx: Context) => Promise<T>): Promise<T> {
  return context.transaction(async (tx) => {
    await lockImports(tx);
    return work(tx);
  });
}

/** One statement takes only so many values. */
export async function inPortions<Row>(rows: Row[], write: (some: Row[]) => Promise<unknown>): Promise<void> {
  for (const some of portions(rows, ROWS_AT_ONCE)) await write(some);
}

export const noteComments = ({ db }: Context, rows: ImportedComment[]): Promise<void> =>
  inPortions(rows, (some) => db.orm.upsert(ImportedComment, some, ['post_id', 'key']));
