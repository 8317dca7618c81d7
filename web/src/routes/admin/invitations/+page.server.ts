import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['site-invitations'], async ({ call, query, site }) => ({
    registration: site.registration,
    invitations: await call('site_invitation_list', { cursor: query.optional('cursor') }),
    mailOn: (await call('auth_options', {})).mail_on,
  }));

export const actions: Actions = {
  create: (event) =>
    submit(event, async ({ call, form }) => {
      const { mailed } = await call('site_invitation_create', {
        email: form.optional('email'),
        note: form.text('note'),
        groups: form.list('groups'),
      });
      return { notice: mailed ? 'site-invitations:mailed' : 'site-invitations:made' };
    }),
  revoke: (event) =>
    submit(event, async ({ call, form }) => {
      await call('site_invitation_revoke', form.pick('id'));
      return { notice: 'site-invitations:revoked' };
    }),
};
