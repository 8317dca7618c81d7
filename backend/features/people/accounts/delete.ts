import { z } from 'zod';
import { done, membersInBrowser, operation } from '../../../core/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { keepAnAdministrator } from './administrators.js';
import { confirmOwner, currentPassword } from './guesses.js';
import { DeletedMember, User } from './user.js';

export const deleteAccount = operation({
  name: 'account_delete',
  summary:
    'Delete your account for good, with its tokens and votes. What you wrote stays, with no author, and your name stays taken.',
  route: 'POST /account/deletion',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ current_password: currentPassword }),
  output: done,
  async run(context, { current_password }) {
    const { id, username, role, created_at } = await confirmOwner(context, current_password);
    await context.transaction(async (tx) => {
      await keepAnAdministrator(tx, id);
      await recordAudit(tx, 'member.delete');
      await tx.emit('user.deleting', { user_id: id });
      await tx.db.orm.insert(DeletedMember, { id, username, role, created_at });
      await tx.db.orm.delete(User, id);
    });
    context.setSession(null);
    return { ok: true };
  },
});
