import { Column, Entity, MoreThan, PrimaryGeneratedColumn } from 'typeorm';
import { Invalid, type App } from '../../../../core/index.js';
import { sameSecret } from '../../../../platform/secret-store.js';

/** It lets one person register, and is gone once used. */
@Entity('invitations')
export class Invitation {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int', { nullable: true }) inviter_id!: number | null;
  @Column('text', { nullable: true }) email!: string | null;
  @Column('text') note!: string;
  /** The groups that its user joins. */
  @Column('int', { array: true }) group_ids!: number[];
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz') expires_at!: Date;
}

// Derived rather than stored, so that the list can show the link again and a job needs only the id.
const codeOf = ({ secret }: App, id: number): string => `${id}-${secret(`invitation ${id}`).slice(0, 32)}`;

export const invitationLink = (app: App, id: number): string =>
  app.url(`/register?invitation=${codeOf(app, id)}`);

export const openInvitation = ({ db }: App, id: number): Promise<Invitation | null> =>
  db.orm.findOneBy(Invitation, { id, expires_at: MoreThan(new Date()) });

export async function findInvitation(app: App, code: string): Promise<Invitation | null> {
  const id = Number.parseInt(code);
  return sameSecret(code, codeOf(app, id)) ? openInvitation(app, id) : null;
}

/** Call it in the transaction that makes the account. */
export async function useInvitation(app: App, code: string): Promise<Invitation> {
  const invitation = await findInvitation(app, code);
  const used = invitation && (await app.db.orm.delete(Invitation, invitation.id));
  if (!invitation || !used?.affected) throw new Invalid('invitation', 'accounts:dead_invitation');
  return invitation;
}
