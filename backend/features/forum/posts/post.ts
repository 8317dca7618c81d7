import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { Writing } from './writing.js';

export const POST_KINDS = ['bug', 'feature', 'question', 'discussion', 'workflow', 'announcement'] as const;
export const POST_STATUSES = ['open', 'planned', 'in_progress', 'resolved', 'declined', 'duplicate'] as const;
export const PRIORITIES = ['urgent', 'high', 'normal', 'low'] as const;

export type Priority = (typeof PRIORITIES)[number];
export type PostKind = (typeof POST_KINDS)[number];
export type PostStatus = (typeof POST_STATUSES)[number];

/** Only `changePost` writes one, and triggers keep its counts. */
@Entity('posts')
export class Post extends Writing {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') space_id!: number;
  @Column('text') kind!: PostKind;
  @Column('text') title!: string;
  @Column('text', { array: true }) tags!: string[];
  /** Those of its tags that staff set, which its author cannot remove. */
  @Column('text', { array: true }) staff_tags!: string[];
  @Column('text') status!: PostStatus;
  @Column('int') support_count!: number;
  @Column('int') star_count!: number;
  @Column('int') comment_count!: number;
  @Column('int', { nullable: true }) duplicate_of!: number | null;
  @Column('int', { nullable: true }) accepted_comment_id!: number | null;
  @Column('boolean') pinned!: boolean;
  @Column('boolean') locked!: boolean;
  @Column('int', { nullable: true }) assignee_id!: number | null;
  @Column('text', { nullable: true }) priority!: Priority | null;
  @Column('int', { nullable: true }) milestone_id!: number | null;
  @Column('boolean') triaged!: boolean;
  /** Staff wait for the author. */
  @Column('boolean') needs_info!: boolean;
  @Column('boolean') confidential!: boolean;
  /** When somebody other than its author first commented. A trigger keeps it. */
  @Column('timestamptz', { nullable: true }) first_reply_at!: Date | null;
  /** Moved by a comment, and by any change that its readers can see. */
  @Column('timestamptz') last_activity_at!: Date;
  /** When a public text or a pull request last linked to it. That counts for `updated_since`, and moves no list. */
  @Column('timestamptz', { nullable: true }) linked_at!: Date | null;
}
