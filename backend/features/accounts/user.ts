import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { ActorUser, Role } from '../../core/index.js';
import { sql } from '../../platform/database/index.js';
import type { Locale } from '../../platform/i18n.js';

@Entity('users')
export class User {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') username!: string;
  @Column('text', { nullable: true }) email!: string | null;
  @Column('text', { nullable: true }) password_hash!: string | null;
  @Column('text') role!: Role;
  /** Only a `person` can sign in. */
  @Column('text') kind!: 'person' | 'imported' | 'sample';
  @Column('text', { nullable: true }) locale!: Locale | null;
  @Column('text') bio!: string;
  @Column('timestamptz', { nullable: true }) email_verified_at!: Date | null;
  @Column('timestamptz', { nullable: true }) suspended_at!: Date | null;
  /** Null while suspended means for good. */
  @Column('timestamptz', { nullable: true }) suspended_until!: Date | null;
  @Column('timestamptz') created_at!: Date;
}

/** Over `users u`. */
export const isSuspended = sql`(u.suspended_at IS NOT NULL AND coalesce(u.suspended_until > now(), TRUE))`;

export interface ActorUserRow extends Omit<ActorUser, 'id' | 'created_at'> {
  user_id: number;
  joined_at: Date;
  suspended: boolean;
}

/** Over `users u`: what each request needs to know of its user. */
export const actorUserColumns = sql`
  u.id AS user_id, u.username, u.role, u.locale, u.created_at AS joined_at,
  u.email_verified_at IS NOT NULL AS email_verified, ${isSuspended} AS suspended`;

export function toActorUser({
  user_id,
  username,
  role,
  locale,
  email_verified,
  joined_at,
}: ActorUserRow): ActorUser {
  return { id: user_id, username, role, locale, email_verified, created_at: joined_at };
}
