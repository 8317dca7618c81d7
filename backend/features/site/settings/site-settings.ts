import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { App } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';

export const REGISTRATION_MODES = ['open', 'invitation', 'closed'] as const;
export const FILE_KINDS = ['image', 'video', 'text', 'pdf', 'archive', 'office', 'dump'] as const;
export type FileKind = (typeof FILE_KINDS)[number];

/** What administrators set in the browser. There is one row. */
@Entity('site_settings')
export class SiteSettings {
  @PrimaryColumn('int') id!: number;
  @Column('text') name!: string;
  @Column('text') description!: string;
  @Column('text') accent!: string;
  @Column('text', { nullable: true }) logo_key!: string | null;
  @Column('text') registration!: (typeof REGISTRATION_MODES)[number];
  /** What members may attach. */
  @Column('text', { array: true }) file_kinds!: FileKind[];
  @Column('boolean') members_only!: boolean;
  @Column('boolean') hold_first_posts!: boolean;
  @Column('boolean') staff_two_step!: boolean;
  @Column('boolean') search_by_meaning!: boolean;
  @Column('boolean') setup_done!: boolean;
}

export const siteSettings = ({ db }: App): Promise<SiteSettings> =>
  db.one<SiteSettings>(quick(sql`SELECT * FROM site_settings`));
