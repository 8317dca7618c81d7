import { z } from 'zod';
import {
  Forbidden,
  hasRole,
  id,
  NotFound,
  ROLES,
  time,
  type Context,
  type Member,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { isSuspended, owesTwoStep, type User } from '../../people/accounts/index.js';

export const userId = id.describe('The id of the member.');

export const Standing = z.object({
  id: z.int(),
  username: z.string(),
  role: z.enum(ROLES),
  suspended: z.boolean(),
  suspended_until: time.nullable().describe('Null while suspended means until it is lifted.'),
  two_step_due: z.boolean().describe('Staff who act as members until they set up two-step sign-in.'),
  deleted: z.boolean().describe('The account is gone. What it left can still be swept.'),
  created_at: time,
});

export type MemberRow = z.input<typeof Standing> &
  Pick<User, 'email' | 'bio' | 'display_name' | 'avatar_key' | 'consented_at'>;

export const selectMembers = sql`SELECT u.*, ${isSuspended} AS suspended, ${owesTwoStep} AS two_step_due, FALSE AS deleted FROM users u`;

export const selectDeleted = sql`
  SELECT u.*, FALSE AS suspended, NULL AS suspended_until, FALSE AS two_step_due, TRUE AS deleted, NULL AS email, '' AS bio,
    NULL AS display_name, NULL AS avatar_key, NULL AS consented_at
  FROM deleted_members u`;

/** `lock` holds the account until the transaction ends. */
export async function findMember({ db }: Context, userId: number, { lock = false } = {}): Promise<MemberRow> {
  const member = await db.first<MemberRow>(
    sql`${selectMembers} WHERE u.id = ${userId} ${lock ? sql`FOR NO KEY UPDATE` : sql``}`,
  );
  if (!member) throw new NotFound('moderation:no_member');
  return member;
}

/** A member, or one who has deleted their account. */
export const findOnRecord = async (context: Context, userId: number): Promise<MemberRow> =>
  (await context.db.first<MemberRow>(sql`${selectDeleted} WHERE u.id = ${userId}`)) ??
  findMember(context, userId);

/** Locks an account for a measure against it, which nobody takes against their equal: so no site loses its last administrator. */
export async function findOutranked(tx: Context<Member>, userId: number): Promise<MemberRow> {
  const member = await findMember(tx, userId, { lock: true });
  if (hasRole(member, tx.actor.user.role)) throw new Forbidden('moderation:outranked');
  return member;
}
