import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** The features that record activity add their types to this, as keys. */
export interface ActivityTypes {
  'post.created': true;
  'comment.created': true;
}
export type ActivityType = keyof ActivityTypes;

/** What a change was part of, where nobody asked for just this one. */
export type Cause = 'import' | 'sweep' | 'retag' | 'set_aside' | 'undo' | 'consequence' | 'github';

export type Value = string | number | boolean | null | object;

/** One change to a post or a comment. A body is never copied here: its values are the versions that hold it. */
@Entity('activity')
export class Activity {
  @PrimaryGeneratedColumn() id!: number;
  /** Its place in `activity_list`, given once it has committed. */
  @Column('int', { nullable: true }) position!: number | null;
  @Column('text') type!: ActivityType;
  @Column('int') post_id!: number;
  @Column('int', { nullable: true }) comment_id!: number | null;
  /** Set if the change made this version of the post or comment. */
  @Column('int', { nullable: true }) version!: number | null;
  @Column('jsonb', { nullable: true }) old_value!: Value;
  @Column('jsonb', { nullable: true }) new_value!: Value;
  @Column('int', { nullable: true }) actor_id!: number | null;
  /** Who the actor was, once a staff member has deleted their account. */
  @Column('jsonb', { nullable: true }) former_actor!: { id: number; username: string } | null;
  @Column('int', { nullable: true }) credential_id!: number | null;
  @Column('boolean') via_agent!: boolean;
  @Column('text', { nullable: true }) cause!: Cause | null;
  /** For staff's eyes. */
  @Column('text', { nullable: true }) reason!: string | null;
  @Column('int', { nullable: true }) undo_id!: number | null;
  @Column('timestamptz') created_at!: Date;
}
