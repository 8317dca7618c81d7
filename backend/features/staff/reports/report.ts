import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { z } from 'zod';
import { time, type Actor, type App } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { placePath, visibleComments } from '../../forum/comments/index.js';
import { listedPosts } from '../../forum/posts/index.js';

declare module '../../../core/events.js' {
  interface Events {
    'report.created': { report_id: number; post_id: number; comment_id: number | null };
  }
}

export const REMARK_CHARACTERS = 2000;

export const reportReason = z.enum(['spam', 'abuse', 'off_topic', 'other']);
export const reportOutcome = z.enum(['pending', 'action_taken', 'dismissed']);

@Entity('reports')
export class StoredReport {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int', { nullable: true }) reporter_id!: number | null;
  @Column('int', { nullable: true }) credential_id!: number | null;
  /** The undo that last withdrew it, or brought it back. */
  @Column('int', { nullable: true }) undo_id!: number | null;
  @Column('int') post_id!: number;
  @Column('int', { nullable: true }) comment_id!: number | null;
  @Column('text') reason!: z.infer<typeof reportReason>;
  @Column('text') details!: string;
  @Column('text') outcome!: z.infer<typeof reportOutcome>;
  @Column('text') note!: string;
  @Column('int', { nullable: true }) resolver_id!: number | null;
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz', { nullable: true }) resolved_at!: Date | null;
}

export const Report = z.object({
  id: z.int(),
  post_id: z.int(),
  comment_id: z.int().nullable(),
  reason: reportReason,
  details: z.string(),
  outcome: reportOutcome,
  note: z.string().describe('What the moderator said of the outcome.'),
  title: z.string().nullable().describe('Of the post. Null once what you reported is out of your sight.'),
  url: z.string().nullable(),
  created_at: time,
  resolved_at: time.nullable(),
});

export type ReportRow = Omit<z.input<typeof Report>, 'url'>;

/** Over `reports r`. */
export const reportColumns = (actor: Actor): Sql => sql`
  r.*, (
    SELECT p.title FROM posts p WHERE p.id = r.post_id AND ${listedPosts(actor)}
      AND (r.comment_id IS NULL OR EXISTS (SELECT FROM comments c WHERE c.id = r.comment_id AND ${visibleComments(actor)}))
  ) AS title`;

export const presentReport = ({ url }: App, report: ReportRow): z.input<typeof Report> => ({
  ...report,
  url: report.title === null ? null : url(placePath(report)),
});
