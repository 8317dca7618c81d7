import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Locale } from '../../../platform/i18n.js';

export type Titles = Partial<Record<Locale, string>>;

@Entity('manuals')
export class Manual {
  @PrimaryColumn('text') key!: string;
  @Column('jsonb', { default: {} }) title!: Titles;
  /** Only this space's readers know of the manual. */
  @Column('int', { nullable: true }) space_id!: number | null;
  /** The folder at which the site that it was imported from served its pages: `docs`, or none. Null if there was no import. */
  @Column('text', { nullable: true }) old_root!: string | null;
  /** Triggers change it with anything that the navigation or a link depends on. */
  @Column('uuid') stamp!: string;
  @Column('timestamptz') created_at!: Date;
}

/** One release of one manual: the pages whose slugs begin with its prefix, such as `cloud/` or `cloud/v1/`. */
@Entity('manual_editions')
export class ManualEdition {
  @PrimaryColumn('text') prefix!: string;
  @Column('text') manual!: string;
  /** Only the current one may have no name. */
  @Column('text', { nullable: true }) release!: string | null;
  @Column('boolean') is_current!: boolean;
  /** What the old site's addresses called it, where that is not its name. */
  @Column('text', { nullable: true }) old_folder!: string | null;
}

/** A docs site that was imported. Its path and name, as they last were, help to know it again. */
@Entity('manual_sites')
export class ManualSite {
  @PrimaryColumn('text') key!: string;
  @Column('text') path!: string;
  @Column('text', { nullable: true }) name!: string | null;
}

/** A section, or a group inside one, that has been given a title or a place. A group's key is `section/group`. */
@Entity('manual_sections')
export class ManualSection {
  @PrimaryColumn('text') edition!: string;
  @PrimaryColumn('text') key!: string;
  @Column('int', { nullable: true }) position!: number | null;
  @Column('jsonb') file_titles!: Titles;
  /** Set in Stoa. They win over a file's. */
  @Column('jsonb') edited_titles!: Titles;
  @Column('text', { nullable: true }) brought_by!: string | null;
}

/** Where a sidebar that was imported lists a page, and under which names. */
@Entity('manual_places')
export class ManualPlace {
  @PrimaryColumn('int') document_id!: number;
  @Column('text', { nullable: true }) section!: string | null;
  @Column('double precision', { nullable: true }) position!: number | null;
  @Column('jsonb') label!: Titles;
}

/** An address that a page once had. A page that has it now comes first. */
@Entity('manual_redirects')
export class ManualRedirect {
  @PrimaryColumn('int') document_id!: number;
  @PrimaryColumn('text') address!: string;
  /** The page was moved in Stoa, so its file does not move it back. */
  @Column('boolean') by_hand!: boolean;
  @Column('timestamptz') created_at!: Date;
}

/** What a file of a folder held when it was last loaded or written, and which version of its page that was. */
@Entity('manual_files')
export class LedgerEntry {
  @PrimaryColumn('text') folder!: string;
  @PrimaryColumn('text') name!: string;
  @Column('text') hash!: string;
  /** Null once the page has been removed. */
  @Column('int', { nullable: true }) document_id!: number | null;
  @Column('int') version!: number;
}

/** A picture, or another file that a page links to. A release has only those that differ from the current one's. */
@Entity('manual_images')
export class ManualImage {
  @PrimaryColumn('text') edition!: string;
  @PrimaryColumn('text') path!: string;
  @Column('text') hash!: string;
  @Column('bytea') content!: Buffer;
  @Column('text', { nullable: true }) brought_by!: string | null;
}

export const manualEntities = [
  Manual,
  ManualEdition,
  ManualSite,
  ManualSection,
  ManualPlace,
  ManualRedirect,
  LedgerEntry,
  ManualImage,
];
