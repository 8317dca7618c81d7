import { z } from 'zod';
import { adminsInBrowser, Conflict, operation, ROLES } from '../../core/index.js';
import { keepAnAdministrator, User } from '../accounts/index.js';
import { recordAudit } from '../audit/index.js';
import { findMember, Standing, userId } from '../moderation/index.js';

export const setRole = operation({
  name: 'member_set_role',
  summary: "Change a member's role, from their next request on. The last administrator cannot step down.",
  route: 'PUT /members/:user_id/role',
  access: adminsInBrowser,
  effect: 'idempotent',
  input: z.object({ user_id: userId, role: z.enum(ROLES) }),
  output: Standing,
  run: (context, { user_id, role }) =>
    context.transaction(async (tx) => {
      if (role !== 'admin') await keepAnAdministrator(tx, user_id);
      const member = await findMember(tx, user_id, { lock: true });
      if (member.role === role) return member;
      if (role !== 'member' && (member.suspended || member.kind !== 'person')) throw new Conflict('admin:members.cannot_serve');
      await tx.db.orm.update(User, user_id, { role });
      await recordAudit(tx, 'member.role', { user_id }, { from: member.role, to: role });
      return { ...member, role };
    }),
});
