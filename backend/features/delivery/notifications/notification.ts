import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { NotificationKind } from './kinds.js';

/** A post's or comment's text is never copied here: it is read when it is shown or mailed. */
@Entity('notifications')
export class Notification {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') user_id!: number;
  @Column('text') kind!: NotificationKind;
  @Column('text') cause!: string;
  @Column('int', { nullable: true }) actor_id!: number | null;
  @Column('int', { nullable: true }) post_id!: number | null;
  @Column('int', { nullable: true }) comment_id!: number | null;
  /** For one that tells of a post without showing it: only this space's readers get it. */
  @Column('int', { nullable: true }) space_id!: number | null;
  @Column('int', { nullable: true }) organization_id!: number | null;
  @Column('text', { array: true }) classifications!: string[];
  @Column('text') path!: string;
  @Column('text', { nullable: true }) title!: string | null;
  @Column('text', { nullable: true }) detail!: string | null;
  @Column('boolean') mail_due!: boolean;
  @Column('boolean') awaits_digest!: boolean;
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz', { nullable: true }) read_at!: Date | null;
}
