import { z } from 'zod';
import { done, fetchPage, id, membersInBrowser, NotFound, operation, orderBy } from '../../../core/index.js';
import { pageArguments, pageOf, type Context, type Member } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { hashSecret } from '../../../platform/secret-store.js';
import { lockOrganization } from '../../documents/store/index.js';
import { StoredInvitation } from './entities.js';
import { Invitation, isOpen, selectInvitations } from './invitation.js';
import { admitMember } from './membership.js';

const token = z.string().min(1).max(100).describe("The last part of an invitation's link.");

async function findInvitation(
  { db, actor }: Context<Member>,
  key: { id?: number; token?: string },
): Promise<Invitation> {
  const which = key.token
    ? sql`i.token_hash = ${hashSecret(key.token)}`
    : sql`i.id = ${key.id ?? null} AND i.invitee_id = ${actor.user.id}`;
  const invitation = await db.first<Invitation>(sql`${selectInvitations} WHERE ${which} AND ${isOpen}`);
  if (!invitation) throw new NotFound('organizations:no_invitation');
  return invitation;
}

export const listMyInvitations = operation({
  name: 'organization_invitations_received',
  summary: 'The open invitations that name you, newest first.',
  route: 'GET /organization-invitations',
  access: membersInBrowser,
  effect: 'read',
  input: z.object(pageArguments),
  output: pageOf(Invitation),
  run: (context, page) =>
    fetchPage<Invitation>(context, page, {
      select: selectInvitations,
      where: sql`i.invitee_id = ${context.actor.user.id} AND ${isOpen}`,
      order: orderBy('invitations', 'DESC', { 'i.id': 'int' }),
    }),
});

export const previewInvitation = operation({
  name: 'organization_invitation_preview',
  summary: 'What a link invites you to. Looking does not use it up.',
  route: 'POST /organization-invitations/previews',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ token }),
  output: Invitation,
  run: findInvitation,
});

export const acceptInvitation = operation({
  name: 'organization_invitation_accept',
  summary: 'Join an organization, by the id of an invitation that names you or by the token of a link.',
  route: 'POST /organization-invitations/acceptances',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ id: id.optional(), token: token.optional() }),
  output: z.object({ slug: z.string() }),
  run: (outer, key) =>
    outer.transaction(async (context) => {
      const { db, actor } = context;
      await lockOrganization(db, (await findInvitation(context, key)).organization_id);
      // Read again under the lock: a link lets one person in.
      const invitation = await findInvitation(context, key);
      const { organization_id, id } = invitation;
      // An owner who tries their own link does not spend it.
      if (await admitMember(db, organization_id, actor.user.id, invitation)) {
        await db.orm.delete(StoredInvitation, [{ id }, { organization_id, invitee_id: actor.user.id }]);
      }
      return invitation;
    }),
});

export const declineInvitation = operation({
  name: 'organization_invitation_decline',
  summary: 'Turn down an invitation that names you.',
  route: 'DELETE /organization-invitations/:id',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ id }),
  output: done,
  async run(context, key) {
    const { id } = await findInvitation(context, key);
    await context.db.orm.delete(StoredInvitation, id);
    return { ok: true };
  },
});
