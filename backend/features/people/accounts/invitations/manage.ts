import { z } from 'zod';
import {
  adminsInBrowser,
  Conflict,
  done,
  fetchPage,
  guests,
  id,
  job,
  NotFound,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  slug,
  text,
  time,
  type App,
} from '../../../../core/index.js';
import { sql } from '../../../../platform/database/index.js';
import type { Locale } from '../../../../platform/i18n.js';
import { MAIL_RETRIES, mailIsOn } from '../../../../platform/mail/index.js';
import { recordAudit } from '../../../site/audit/index.js';
import { siteSettings } from '../../../site/settings/index.js';
import { emailAddress, secretArgument } from '../fields.js';
import { sendAccountMail } from '../recovery/mails.js';
import { findByLogin } from '../user.js';
import { findInvitation, Invitation, invitationLink, openInvitation } from './invitation.js';
import { groupIds } from '../../groups/index.js';

const LIFETIME_DAYS = 14;
const MOST_GROUPS = 50;

const Listed = z.object({
  id: z.int(),
  email: z.string().nullable(),
  note: z.string(),
  groups: z.array(z.string()),
  url: z.string(),
  expires_at: time,
});

const isClosed = async (app: App): Promise<boolean> => (await siteSettings(app)).registration === 'closed';

export const mailInvitation = job<{ invitation_id: number; locale: Locale }>({
  name: 'invitation',
  ...MAIL_RETRIES,
  async run(context, { invitation_id, locale }) {
    const to = (await openInvitation(context, invitation_id))?.email;
    if (!to || (await isClosed(context))) return;
    const url = invitationLink(context, invitation_id);
    await sendAccountMail(context, { kind: 'invitation', to, locale, url, params: { days: LIFETIME_DAYS } });
  },
});

export const createInvitation = operation({
  name: 'site_invitation_create',
  summary:
    'Make a link that lets one person register. With an address, and a mail server, it is also sent there.',
  route: 'POST /site/invitations',
  access: adminsInBrowser,
  effect: 'create',
  input: z.object({
    email: emailAddress.optional(),
    note: text(200).default(''),
    groups: z
      .array(slug)
      .max(MOST_GROUPS)
      .default([])
      .describe('The slugs of the groups that its user joins.'),
  }),
  output: Listed.extend({ mailed: z.boolean() }),
  run: (context, { email = null, note, groups }) =>
    context.transaction(async (tx) => {
      if (await isClosed(tx)) throw new Conflict('accounts:invite_when_closed');
      if (email && (await findByLogin(tx, email)))
        throw new Conflict('accounts:already_member', {}, { field: 'email' });
      const expires_at = new Date(Date.now() + LIFETIME_DAYS * 86_400_000);
      const invitation = await tx.db.orm.save(Invitation, {
        inviter_id: tx.actor.user.id,
        email,
        note,
        group_ids: await groupIds(tx, groups, 'groups'),
        expires_at,
      });
      await recordAudit(tx, 'invitation.create', {
        invitation: invitation.id,
        group: groups.join(', ') || null,
      });
      const mailed = email !== null && mailIsOn(tx.config);
      if (mailed) await tx.enqueue(mailInvitation, { invitation_id: invitation.id, locale: tx.locale });
      return { ...invitation, groups, url: invitationLink(tx, invitation.id), mailed };
    }),
});

export const listInvitations = operation({
  name: 'site_invitation_list',
  summary: 'The invitations to this site that can still be used, newest first.',
  route: 'GET /site/invitations',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object(pageArguments),
  output: pageOf(Listed),
  run: (context, page) =>
    fetchPage(context, page, {
      select: sql`SELECT i.*, ARRAY(SELECT slug FROM groups WHERE id = ANY(i.group_ids) ORDER BY slug) AS groups FROM invitations i`,
      where: sql`i.expires_at > now()`,
      order: orderBy('invitations', 'DESC', { 'i.id': 'int' }),
      present: (invitation: Invitation & { groups: string[] }) => ({
        ...invitation,
        url: invitationLink(context, invitation.id),
      }),
    }),
});

export const revokeInvitation = operation({
  name: 'site_invitation_revoke',
  summary: 'Take back an invitation to this site.',
  route: 'DELETE /site/invitations/:id',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({ id }),
  output: done,
  run: (context, { id }) =>
    context.transaction(async (tx) => {
      if (!(await tx.db.orm.delete(Invitation, id)).affected) throw new NotFound('accounts:no_invitation');
      await recordAudit(tx, 'invitation.revoke', { invitation: id });
      return { ok: true };
    }),
});

export const checkInvitation = operation({
  name: 'site_invitation_check',
  summary: 'Whether the code in an invitation link can still be used, and the address that it was made for.',
  route: 'POST /auth/invitation',
  access: guests,
  effect: 'read',
  input: z.object({ invitation: secretArgument }),
  output: z.object({ usable: z.boolean(), email: z.string().nullable() }),
  async run(context, { invitation }) {
    const found = await findInvitation(context, invitation);
    return { usable: found !== null, email: found?.email ?? null };
  },
});
