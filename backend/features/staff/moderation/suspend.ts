import { z } from 'zod';
import { HOUR, operation, staffInBrowser } from '../../../core/index.js';
import { mailIsOn } from '../../../platform/mail/index.js';
import { mailSuspension, User } from '../../people/accounts/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { reason } from './hide.js';
import { findMember, findOutranked, Standing, userId } from './member.js';

export const suspendMember = operation({
  name: 'member_suspend',
  summary:
    'Shut a member out from the next request on: sessions, tokens and signing in. What they wrote stays. They are told the reason and the end.',
  route: 'PUT /members/:user_id/suspension',
  access: staffInBrowser,
  effect: 'update',
  input: z.object({
    user_id: userId,
    days: z.int().min(1).max(3650).optional().describe('Left out, it lasts until it is lifted.'),
    reason,
  }),
  output: Standing,
  run: (context, { user_id, days, reason }) =>
    context.transaction(async (tx) => {
      await findOutranked(tx, user_id);
      const suspended_at = new Date();
      const suspended_until = days ? new Date(suspended_at.getTime() + days * 24 * HOUR * 1000) : null;
      await tx.db.orm.update(User, user_id, {
        suspended_at,
        suspended_until,
        suspension_reason: reason ?? null,
      });
      if (mailIsOn(tx.config)) await tx.enqueue(mailSuspension, { user_id });
      await recordAudit(tx, 'member.suspend', { user_id, days, reason });
      return findMember(tx, user_id);
    }),
});

export const reinstateMember = operation({
  name: 'member_reinstate',
  summary: "Lift a member's suspension. Their sessions and tokens work again.",
  route: 'DELETE /members/:user_id/suspension',
  access: staffInBrowser,
  effect: 'idempotent',
  input: z.object({ user_id: userId }),
  output: Standing,
  run: (context, { user_id }) =>
    context.transaction(async (tx) => {
      const { suspended } = await findOutranked(tx, user_id);
      await tx.db.orm.update(User, user_id, { suspended_at: null, suspended_until: null });
      if (suspended) await recordAudit(tx, 'member.reinstate', { user_id });
      return findMember(tx, user_id);
    }),
});
