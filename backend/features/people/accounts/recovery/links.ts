import { Column, Entity, PrimaryColumn } from 'typeorm';
import { Invalid, type App } from '../../../../core/index.js';
import { sql } from '../../../../platform/database/index.js';
import { hashSecret, randomSecret } from '../../../../platform/secret-store.js';
import type { User } from '../user.js';

export const LINKS = {
  verify: { path: '/verify-email', hours: 48 },
  reset: { path: '/reset-password', hours: 2 },
};
export type Purpose = keyof typeof LINKS;

@Entity('account_links')
export class AccountLink {
  @PrimaryColumn('bytea') token_hash!: Buffer;
  @Column('int') user_id!: number;
  @Column('text') purpose!: Purpose;
  @Column('text', { nullable: true }) email!: string | null;
  @Column('timestamptz') expires_at!: Date;
}

/** The address of a page that acts for this user once. `email` is where it is sent, if anywhere. */
export async function issueLink(
  { db, url }: App,
  userId: number,
  purpose: Purpose,
  email: string | null,
): Promise<string> {
  const token = randomSecret();
  const { path, hours } = LINKS[purpose];
  const expires_at = new Date(Date.now() + hours * 3_600_000);
  await db.orm.insert(AccountLink, {
    token_hash: hashSecret(token),
    user_id: userId,
    purpose,
    email,
    expires_at,
  });
  return url(`${path}?token=${token}`);
}

type Holder = User & { sent_to: string | null };

/** A link dies with the address that it was sent to. */
export const holderOfLink = ({ db }: App, purpose: Purpose, token: string): Promise<Holder | undefined> =>
  db.first(sql`
    SELECT u.*, l.email AS sent_to FROM account_links l JOIN users u ON u.id = l.user_id
    WHERE l.token_hash = ${hashSecret(token)} AND l.purpose = ${purpose} AND l.expires_at > now()
      AND (l.email IS NULL OR l.email IN (u.email, u.pending_email, u.unclaimed_email))`);

export const deadLink = (): Invalid => new Invalid('token', 'accounts:dead_link');

/** Call it in a transaction. */
export async function useLink(app: App, purpose: Purpose, token: string): Promise<Holder> {
  const holder = await holderOfLink(app, purpose, token);
  const used = holder && (await app.db.orm.delete(AccountLink, { token_hash: hashSecret(token) }));
  if (!holder || !used?.affected) throw deadLink();
  return holder;
}

export async function dropLinks({ db }: App, user_id: number, purpose: Purpose): Promise<void> {
  await db.orm.delete(AccountLink, { user_id, purpose });
}
