import { z } from 'zod';
import { done, operation, staffInBrowser } from '../../../core/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { setPicture } from '../../forum/profiles/index.js';
import { eraseName, User } from '../../people/accounts/index.js';
import { findOutranked, userId } from './member.js';

export const clearProfile = operation({
  name: 'member_clear_profile',
  summary: "Erase the display name, picture and text of a member's profile.",
  route: 'DELETE /members/:user_id/bio',
  access: staffInBrowser,
  effect: 'delete',
  input: z.object({ user_id: userId }),
  output: done,
  run: (context, { user_id }) =>
    context.transaction(async (tx) => {
      const { bio, display_name, avatar_key } = await findOutranked(tx, user_id);
      await tx.db.orm.update(User, user_id, { bio: '' });
      await eraseName(tx, user_id);
      await setPicture(tx, user_id, null);
      if (bio || display_name || avatar_key) await recordAudit(tx, 'member.clear_profile', { user_id });
      return { ok: true };
    }),
});
