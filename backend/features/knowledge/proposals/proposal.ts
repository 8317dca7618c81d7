import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Classification, HunkPlace } from '../../documents/store/index.js';

export const OUTCOMES = ['open', 'applied', 'partially_applied', 'rejected', 'stale'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const STALE_REASONS = ['replaced', 'conflict', 'removed', 'withdrawn'] as const;

/** A new document, or an edit against a base version. Its text never changes, and it is settled once. */
@Entity('proposals')
export class Proposal {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') organization_id!: number;
  /** The collection that a new document joins. */
  @Column('int', { nullable: true }) collection_id!: number | null;
  /** Null for a new document until it is approved, and again once the document is deleted. */
  @Column('int', { nullable: true }) document_id!: number | null;
  @Column('text') path!: string;
  @Column('text') slug!: string;
  @Column('text') locale!: string;
  /** 0 for a new document. */
  @Column('int') base_version!: number;
  /** For a new document, the same as `classification`. */
  @Column('text') base_classification!: Classification;
  @Column('text') classification!: Classification;
  @Column('text') title!: string;
  /** The whole file. It is erased with its document, or with the text that it quotes. */
  @Column('text', { nullable: true }) content!: string | null;
  @Column('int') hunk_count!: number;
  /** Stored, as reviewers and agents know a hunk by its number. */
  @Column('jsonb') hunk_places!: HunkPlace[];
  @Column('text', { nullable: true }) note!: string | null;
  /** The file, address or post that it was drafted from. */
  @Column('text', { nullable: true }) source!: string | null;
  /** The question and the answer that a proposed manual page quotes. */
  @Column('int', { nullable: true }) source_post_id!: number | null;
  @Column('int', { nullable: true }) source_comment_id!: number | null;
  @Column('int', { nullable: true }) author_id!: number | null;
  @Column('int', { nullable: true }) credential_id!: number | null;
  @Column('timestamptz') created_at!: Date;
  @Column('text') outcome!: Outcome;
  @Column('text', { nullable: true }) stale_reason!: (typeof STALE_REASONS)[number] | null;
  @Column('int', { array: true }) accepted_hunks!: number[];
  @Column('int', { nullable: true }) resulting_version!: number | null;
  @Column('int', { nullable: true }) reviewer_id!: number | null;
  @Column('text', { nullable: true }) reviewer_note!: string | null;
  @Column('timestamptz', { nullable: true }) settled_at!: Date | null;
  /** The undo of its credential that last withdrew it, or opened it again. */
  @Column('int', { nullable: true }) undo_id!: number | null;
}

export const ROLES = ['agent', 'author', 'reviewer'] as const;

@Entity('proposal_messages')
export class ProposalMessage {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') proposal_id!: number;
  @Column('text') role!: (typeof ROLES)[number];
  @Column('int', { nullable: true }) author_id!: number | null;
  @Column('text') body!: string;
  @Column('timestamptz') created_at!: Date;
}
