import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { z } from 'zod';
import { isStaffInBrowser, type Actor } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';

const KINDS = ['pull_request', 'commit'] as const;
const STATES = ['open', 'closed', 'merged'] as const;

/** A pull request or commit whose text holds a post's address. */
@Entity('code_links')
export class CodeLink {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') post_id!: number;
  /** Stays the same when the repository is renamed. */
  @Column('text') repository_key!: string;
  /** A pull request's number, or a commit's hash. */
  @Column('text') ref!: string;
  /** To which a commit was last pushed. */
  @Column('text', { nullable: true }) branch!: string | null;
  @Column('text') kind!: (typeof KINDS)[number];
  @Column('text') state!: (typeof STATES)[number];
  /** As `owner/repository#12`. */
  @Column('text') name!: string;
  @Column('text') url!: string;
  /** A private repository's is not even stored. */
  @Column('text', { nullable: true }) title!: string | null;
  @Column('boolean') private!: boolean;
  /** The address was edited out, or the commit was replaced. The row stays, so that an old delivery cannot bring it back. */
  @Column('boolean') withdrawn!: boolean;
  /** It has had its one say on the post's status. */
  @Column('boolean') has_fixed!: boolean;
  /** At the source. */
  @Column('timestamptz') changed_at!: Date;
  @Column('timestamptz') created_at!: Date;
}

export const ShownCodeLink = z.object({
  kind: z.enum(KINDS),
  state: z.enum(STATES),
  name: z.string().nullable(),
  url: z.string().nullable(),
  title: z.string().nullable(),
});

/** Over `code_links l`: a `ShownCodeLink`. Only staff learn which private repository it is. */
export function shownCodeLink(actor: Actor): Sql {
  const named = isStaffInBrowser(actor) ? sql`TRUE` : sql`NOT l.private`;
  return sql`json_build_object('kind', l.kind, 'state', l.state, 'title', l.title,
    'name', CASE WHEN ${named} THEN l.name END, 'url', CASE WHEN ${named} THEN l.url END)`;
}
