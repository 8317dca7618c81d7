import { Column, Entity, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import {
  Unauthenticated,
  type ActorUser,
  type App,
  type Context,
  type Member,
  type Role,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { DEFAULT_LOCALE, OFFERED_LOCALES, type Locale } from '../../../platform/i18n.js';

@Entity('users')
export class User {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') username!: string;
  @Column('text', { nullable: true }) email!: string | null;
  @Column('text', { nullable: true }) password_hash!: string | null;
  @Column('text') role!: Role;
  /** Only a `person` can sign in. `mail` is somebody who has only written by mail. */
  @Column('text') kind!: 'person' | 'imported' | 'sample' | 'mail';
  /** Whoever proves this address gets the account. It is apart from `email`, so that nothing shows it or calls it taken. */
  @Column('text', { nullable: true }) unclaimed_email!: string | null;
  /** Mail to this address came back for good. It counts only while the account has that address. */
  @Column('text', { nullable: true }) bounced_email!: string | null;
  @Column('text', { nullable: true }) locale!: Locale | null;
  /** The language of the browser that signed in last, for mail to a member who has chosen none. */
  @Column('text', { nullable: true }) browser_locale!: Locale | null;
  /** A new address that becomes `email` when the link sent to it is opened. */
  @Column('text', { nullable: true }) pending_email!: string | null;
  /** Set only at registration, so that turning mail on holds up nobody who joined before. */
  @Column('boolean') awaits_verification!: boolean;
  @Column('text', { nullable: true }) display_name!: string | null;
  /** What the display name can be read as, to find those that resemble another. */
  @Column('text', { array: true, nullable: true }) name_looks!: string[] | null;
  @Column('text', { nullable: true }) avatar_key!: string | null;
  @Column('text') bio!: string;
  /** While a sweep hides all that they wrote. It covers the display name and the picture too. */
  @Column('boolean') bio_hidden!: boolean;
  @Column('timestamptz', { nullable: true }) email_verified_at!: Date | null;
  /** When they accepted the terms and the privacy policy. */
  @Column('timestamptz', { nullable: true }) consented_at!: Date | null;
  @Column('timestamptz', { nullable: true }) suspended_at!: Date | null;
  /** Null while suspended means for good. */
  @Column('timestamptz', { nullable: true }) suspended_until!: Date | null;
  @Column('text', { nullable: true }) suspension_reason!: string | null;
  @Column('timestamptz') created_at!: Date;
}

/** All that is kept of a deleted account. Its name stays taken, so that nobody can pass for them. */
@Entity('deleted_members')
export class DeletedMember {
  @PrimaryColumn('int') id!: number;
  @Column('text') username!: string;
  @Column('text') role!: Role;
  @Column('timestamptz') created_at!: Date;
}

/** Over `users u`. */
export const isSuspended = sql`(u.suspended_at IS NOT NULL AND coalesce(u.suspended_until > now(), TRUE))`;

/** Over `users u`. */
export const owesTwoStep = sql`coalesce(u.role <> 'member' AND (SELECT staff_two_step FROM site_settings)
  AND NOT EXISTS (SELECT FROM authenticators WHERE user_id = u.id), FALSE)`;

/** Over `users u`: the language to write to them in. */
export const mailLocale = sql`CASE WHEN u.locale = ANY(${OFFERED_LOCALES}) THEN u.locale
  WHEN u.browser_locale = ANY(${OFFERED_LOCALES}) THEN u.browser_locale ELSE ${DEFAULT_LOCALE} END`;

/** A name may be typed at full width, or with its accents apart from their letters. */
export const usualForm = (name: string): string =>
  name.replace(/[\uff01-\uff9f]+/g, (wide) => wide.normalize('NFKC')).normalize('NFC');

/** Over `users`: the one with this name, however it was typed. */
export const isNamed = (name: string): Sql =>
  sql`lower(username) IN (lower(${name}), lower(${usualForm(name.trim().replace(/^@/, ''))}))`;

/** Over `users u`. An unclaimed account's counts as verified once a mail from it was believed. */
export const mailAddress = sql`coalesce(u.email, u.unclaimed_email)`;

/** Over `users u`. */
export const hasBounced = sql`((u.bounced_email = lower(${mailAddress})) IS TRUE)`;

export const sameAddress = (one: string, other: string | null | undefined): boolean =>
  one.toLowerCase() === other?.toLowerCase();

/** Only among those who can sign in. */
export const findByLogin = (
  { db }: App,
  login: string,
): Promise<(User & { suspended: boolean }) | undefined> =>
  db.first(sql`
    SELECT u.*, ${isSuspended} AS suspended FROM users u
    WHERE u.kind = 'person' AND (${isNamed(login)} OR lower(u.email) = lower(${login}))`);

export async function ownAccount({ db, actor }: Context<Member>): Promise<User> {
  const user = await db.orm.findOneBy(User, { id: actor.user.id });
  if (!user) throw new Unauthenticated('errors:sign_in');
  return user;
}

export interface ActorUserRow extends Omit<ActorUser, 'id' | 'created_at'> {
  user_id: number;
  joined_at: Date;
  suspended: boolean;
}

/** Over `users u`: what each request needs to know of its user. */
export const actorUserColumns = sql`
  u.id AS user_id, u.username, u.avatar_key, u.role, u.locale, u.created_at AS joined_at,
  u.email_verified_at IS NOT NULL AS email_verified, ${isSuspended} AS suspended, ${owesTwoStep} AS two_step_due`;

export function toActorUser(row: ActorUserRow): ActorUser {
  const { user_id: id, username, two_step_due, locale, email_verified, joined_at: created_at } = row;
  return {
    id,
    username,
    avatar_key: row.avatar_key,
    role: two_step_due ? 'member' : row.role,
    two_step_due,
    locale,
    email_verified,
    created_at,
  };
}
