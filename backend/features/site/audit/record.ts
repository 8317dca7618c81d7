import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Context } from '../../../core/index.js';

/** A change to a post or a comment is none of these: the log reads it from the activity. */
export const AUDIT_ACTIONS = [
  'post.erase_revision',
  'comment.erase_revision',
  'attachment.delete',
  'report.resolve',
  'member.create',
  'member.delete',
  'member.merge',
  'member.claim',
  'member.password_link',
  'member.verify',
  'member.two_step_on',
  'member.two_step_off',
  'member.suspend',
  'member.reinstate',
  'member.role',
  'member.clear_profile',
  'member.clear_name',
  'member.undo_token',
  'member.reverse_undo',
  'member.sweep',
  'member.undo_sweep',
  'invitation.create',
  'invitation.revoke',
  'invitation.use',
  'group.create',
  'group.update',
  'group.delete',
  'group.add',
  'group.remove',
  'space.create',
  'space.update',
  'space.delete',
  'space.form',
  'manual.update',
  'manual.delete',
  'participant.add',
  'participant.remove',
  'site.settings',
  'site.logo',
  'site.page',
  'triage.set_aside',
  'triage.bring_back',
  'tag.describe',
  'tag.rename',
  'tag.remove',
  'milestone.create',
  'milestone.update',
  'milestone.release',
  'milestone.reopen',
  'milestone.delete',
  'mail.accept',
  'mail.dismiss',
  'mail.address',
  'webhook.create',
  'webhook.update',
  'webhook.delete',
  'github.connect',
  'github.disconnect',
] as const;

export type AuditAction = (typeof AUDIT_ACTIONS)[number];

@Entity('audit_entries')
export class AuditRecord {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') action!: AuditAction;
  @Column('int', { nullable: true }) actor_id!: number | null;
  /** Who the actor was, once a staff member has deleted their account. */
  @Column('jsonb', { nullable: true }) former_actor!: { id: number; username: string } | null;
  @Column('boolean') by_operator!: boolean;
  @Column('int', { nullable: true }) user_id!: number | null;
  @Column('int', { nullable: true }) post_id!: number | null;
  @Column('int', { nullable: true }) comment_id!: number | null;
  @Column('jsonb') details!: Record<string, string>;
  @Column('timestamptz') created_at!: Date;
}

interface Facts {
  /** The member whom it concerns, such as the author. */
  user_id?: number | null;
  post_id?: number | null;
  comment_id?: number | null;
  [detail: string]: string | number | boolean | null | undefined;
}

/** An entry outlives a deletion, so `details` never holds what a member wrote. With no member acting, a command is. */
export async function recordAudit(
  { db, actor }: Context,
  action: AuditAction,
  { user_id = null, post_id = null, comment_id = null, ...details }: Facts = {},
): Promise<void> {
  const given = Object.entries(details).flatMap(([name, value]) =>
    value === undefined || value === null ? [] : [[name, String(value)] as const],
  );
  const by = { actor_id: actor.user?.id ?? null, by_operator: !actor.user };
  await db.orm.insert(AuditRecord, {
    action,
    ...by,
    user_id,
    post_id,
    comment_id,
    details: Object.fromEntries(given),
    created_at: new Date(),
  });
}
