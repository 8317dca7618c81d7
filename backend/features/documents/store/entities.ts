import { Column, Entity, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import type { Classification } from './classification.js';

export const ORIGINS = ['product', 'file', 'generated'] as const;
export type Origin = (typeof ORIGINS)[number];

/** What holds documents: a team with knowledge bases, or the manual. */
@Entity('organizations')
export class StoredOrganization {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') slug!: string;
  @Column('text') name!: string;
  @Column('bigint') stored_bytes!: number;
  @Column('timestamptz') created_at!: Date;
}

@Entity('documents')
export class StoredDocument {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') organization_id!: number;
  @Column('text') path!: string;
  @Column('text') slug!: string;
  @Column('text') source_locale!: string;
  /** A page of the manual that comes with Stoa, and is about Stoa. */
  @Column('boolean') built_in!: boolean;
  /** The prefix of the manual and release that a page lies in. A trigger reads it from the slug. */
  @Column('text') edition!: string;
  /** The key of the site that a page was imported from. */
  @Column('text', { nullable: true }) brought_by!: string | null;
  @Column('timestamptz') created_at!: Date;
}

@Entity('document_revisions')
export class DocumentRevision {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') document_id!: number;
  @Column('text') locale!: string;
  @Column('int') version!: number;
  /** Empty where `same_as` names the revision that holds it. Read it through `revisionContent`. */
  @Column('bytea') content!: Buffer;
  @Column('int', { nullable: true }) same_as!: number | null;
  @Column('smallint') hash_format!: number;
  @Column('text') hash!: string;
  @Column('text') title!: string;
  @Column('text') classification!: Classification;
  @Column('text') origin!: Origin;
  @Column('int', { nullable: true }) author_id!: number | null;
  @Column('int', { nullable: true }) credential_id!: number | null;
  @Column('int', { nullable: true }) reviewer_id!: number | null;
  @Column('text', { nullable: true }) note!: string | null;
  @Column('timestamptz') created_at!: Date;
}

/** What the current revision of one locale says, kept apart so that lists read no file. */
@Entity('document_texts')
export class DocumentText {
  @PrimaryColumn('int') document_id!: number;
  @PrimaryColumn('text') locale!: string;
  @Column('int') version!: number;
  @Column('text') hash!: string;
  @Column('text') title!: string;
  @Column('text', { nullable: true }) type!: string | null;
  @Column('text', { array: true }) tags!: string[];
  @Column('text') classification!: Classification;
  @Column('text') origin!: Origin;
  @Column('jsonb') front_matter!: object;
  @Column('int') size!: number;
  @Column('int') json_size!: number;
  @Column('text') wording_hash!: string;
  /** The document under which the text is indexed: its own, or the same page of another release. */
  @Column('int') holder_id!: number;
  /** The version in which the title or body last changed. */
  @Column('int') wording_version!: number;
  /** For a translation, the version of the source that it was made from. */
  @Column('int', { nullable: true }) source_version!: number | null;
  /** The same for each of its earlier versions. */
  @Column('jsonb', { default: {} }) earlier_source_versions!: Record<number, number>;
  @Column('timestamptz') updated_at!: Date;
}

/** The target is a slug, not an id: a link may be written before its target is. */
@Entity('document_links')
export class DocumentLink {
  @PrimaryColumn('int') document_id!: number;
  @PrimaryColumn('text') locale!: string;
  @PrimaryColumn('text') target_slug!: string;
  @Column('int') organization_id!: number;
}

@Entity('document_moves')
export class DocumentMove {
  @PrimaryColumn('text') former_slug!: string;
  @PrimaryColumn('int') document_id!: number;
}

export const storeEntities = [
  StoredOrganization,
  StoredDocument,
  DocumentMove,
  DocumentRevision,
  DocumentText,
  DocumentLink,
];
