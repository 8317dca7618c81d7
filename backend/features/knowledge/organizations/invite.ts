import { LessThan } from 'typeorm';
import { z } from 'zod';
import {
  Conflict,
  done,
  fetchPage,
  filledText,
  id,
  Invalid,
  membersInBrowser,
  NotFound,
} from '../../../core/index.js';
import { operation, orderBy, pageArguments, pageOf } from '../../../core/index.js';
import { sql, type Database } from '../../../platform/database/index.js';
import { hashSecret, randomSecret } from '../../../platform/secret-store.js';
import { isNamed } from '../../people/accounts/index.js';
import { notify } from '../../delivery/notifications/index.js';
import { StoredInvitation } from './entities.js';
import { Invitation, isOpen, selectInvitations } from './invitation.js';
import { withinOrganization } from './membership.js';
import { classifications, clearanceFor, role, USUAL_CLEARANCE } from './roles.js';
import { organizationSlug as org, standingOf } from './standing.js';

const LIFETIME_MS = 7 * 86_400_000;

export const invite = operation({
  name: 'organization_invite',
  summary:
    'Invite a member of the site by name, or make a link that lets one person in. Either lasts 7 days.',
  route: 'POST /organizations/:org/invitations',
  access: membersInBrowser,
  effect: 'create',
  input: z.object({
    org,
    invitee: filledText(100).optional().describe('A username. Left out, you get a link.'),
    role: role.default('reader'),
    classifications: classifications.min(1).default(USUAL_CLEARANCE),
  }),
  output: Invitation.extend({ url: z.string().nullable().describe('The link, shown this once.') }),
  run: (outer, { org, invitee, role, classifications }) =>
    withinOrganization(outer, org, 'manage', async (context, { organization }) => {
      const { db, actor, url } = context;
      const inviteeId = invitee ? await findOutsider(db, organization.id, invitee) : null;
      const token = inviteeId ? null : randomSecret();
      const organization_id = organization.id;
      await db.orm.delete(StoredInvitation, { organization_id, expires_at: LessThan(new Date()) });
      if (inviteeId) await db.orm.delete(StoredInvitation, { organization_id, invitee_id: inviteeId });
      const stored = {
        organization_id,
        inviter_id: actor.user.id,
        invitee_id: inviteeId,
        token_hash: token === null ? null : hashSecret(token),
        role,
        classifications: clearanceFor(role, classifications),
        expires_at: new Date(Date.now() + LIFETIME_MS),
      };
      const { id } = await db.orm.save(StoredInvitation, stored, { transaction: false });
      // At most once a day, however often it is sent again.
      await notify(context, {
        kind: 'organization_invitation',
        user_ids: inviteeId ? [inviteeId] : [],
        cause: `organization-invitation:${organization.id}:${new Date().toISOString().slice(0, 10)}`,
        path: '/orgs',
        title: organization.name,
      });
      const invitation = await db.one<Invitation>(sql`${selectInvitations} WHERE i.id = ${id}`);
      return { ...invitation, url: token && url(`/orgs/join/${token}`) };
    }),
});

async function findOutsider(db: Database, organizationId: number, username: string): Promise<number> {
  const user = await db.first<{ id: number; belongs: boolean }>(sql`
    SELECT u.id, EXISTS (
      SELECT FROM organization_members WHERE organization_id = ${organizationId} AND user_id = u.id) AS belongs
    FROM users u WHERE ${isNamed(username)} AND u.kind = 'person'`);
  if (!user) throw new Invalid('invitee', 'organizations:no_such_user');
  if (user.belongs) throw new Conflict('organizations:belongs_already', {}, { field: 'invitee' });
  return user.id;
}

export const listInvitations = operation({
  name: 'organization_invitation_list',
  summary: "An organization's open invitations, newest first.",
  route: 'GET /organizations/:org/invitations',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ org, ...pageArguments }),
  output: pageOf(Invitation),
  async run(context, { org, ...page }) {
    const { organization } = await standingOf(context, org, 'manage');
    return fetchPage<Invitation>(context, page, {
      select: selectInvitations,
      where: sql`i.organization_id = ${organization.id} AND ${isOpen}`,
      order: orderBy('invitations', 'DESC', { 'i.id': 'int' }),
    });
  },
});

export const withdrawInvitation = operation({
  name: 'organization_invitation_withdraw',
  summary: 'Withdraw an invitation.',
  route: 'DELETE /organizations/:org/invitations/:id',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ org, id }),
  output: done,
  async run(context, { org, id }) {
    const { organization } = await standingOf(context, org, 'manage');
    const { affected } = await context.db.orm.delete(StoredInvitation, {
      id,
      organization_id: organization.id,
    });
    if (!affected) throw new NotFound('organizations:no_invitation');
    return { ok: true };
  },
});
