import { Column, Entity, PrimaryColumn } from 'typeorm';
import { Forbidden, type App } from '../../../core/index.js';
import { quick, sql, type Sql } from '../../../platform/database/index.js';

export const REGISTRATION_MODES = ['open', 'invitation', 'closed'] as const;
export const FILE_KINDS = ['image', 'video', 'text', 'pdf', 'archive', 'office', 'dump'] as const;
export type FileKind = (typeof FILE_KINDS)[number];

export const PARTS = ['roadmap', 'manual', 'knowledge', 'workflows'] as const;
export type Part = (typeof PARTS)[number];
/** A members-only site shows these to visitors too. */
export const LEGAL_PAGES = ['terms', 'privacy', 'imprint'] as const;
export const SITE_PAGES = ['home', 'banner', ...LEGAL_PAGES] as const;
export type SitePageName = (typeof SITE_PAGES)[number];

export interface SiteLink {
  label: string;
  url: string;
}

/** What administrators set in the browser. There is one row. */
@Entity('site_settings')
export class SiteSettings {
  @PrimaryColumn('int') id!: number;
  @Column('text') name!: string;
  @Column('text') description!: string;
  @Column('text') accent!: string;
  @Column('text', { nullable: true }) logo_key!: string | null;
  @Column('text', { nullable: true }) dark_logo_key!: string | null;
  @Column('text', { nullable: true }) icon_key!: string | null;
  @Column('jsonb') header_links!: SiteLink[];
  @Column('jsonb') footer_links!: SiteLink[];
  /** Those that have a text. The texts are in a table of their own, as every page view reads this row. */
  @Column('text', { array: true }) pages!: SitePageName[];
  /** Its last day, in UTC. */
  @Column('text', { nullable: true }) banner_ends_on!: string | null;
  /** Those that appear. */
  @Column('text', { array: true }) parts!: Part[];
  @Column('boolean') provider_only!: boolean;
  @Column('text') registration!: (typeof REGISTRATION_MODES)[number];
  /** What members may attach. */
  @Column('text', { array: true }) file_kinds!: FileKind[];
  @Column('boolean') members_only!: boolean;
  @Column('boolean') hold_first_posts!: boolean;
  @Column('boolean') staff_two_step!: boolean;
  @Column('boolean') search_by_meaning!: boolean;
  /** The sites whose pages may show the Help button's panel. */
  @Column('text', { array: true }) help_origins!: string[];
  @Column('boolean') public_mcp!: boolean;
  @Column('boolean') setup_done!: boolean;
}

export const siteSettings = ({ db }: App): Promise<SiteSettings> =>
  db.one<SiteSettings>(quick(sql`SELECT * FROM site_settings`));

/** A condition for what would lead a reader to a part of the site. */
export const showsPart = (part: Part): Sql => sql`(SELECT ${part} = ANY(parts) FROM site_settings)`;

/** For making something new in a part. What it holds already stays as it is. */
export async function requirePart(app: App, part: Part): Promise<void> {
  if (!(await siteSettings(app)).parts.includes(part)) throw new Forbidden(`errors:${part}_off`);
}
