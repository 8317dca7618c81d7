import { leaveForProvider } from '$lib/server/outside';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in'], async ({ call, query }) => ({
    passwords: (await call('auth_options', {})).passwords,
    sessions: await call('session_list', { cursor: query.optional('cursor') }),
    ...(await call('identity_list', {})),
  }));

export const actions: Actions = {
  email: (event) =>
    submit(event, async ({ call, form }) => {
      const { pending_email } = await call('email_change', form.pick('email', 'current_password'));
      return { notice: pending_email ? 'account:link_sent' : 'site:saved' };
    }),
  resend: (event) =>
    submit(event, async ({ call }) => {
      await call('email_resend', {});
      return { notice: 'account:link_sent' };
    }),
  password: (event) =>
    submit(event, async ({ call, form }) => {
      await call('password_change', form.pick('password', 'current_password'));
      return { notice: 'account:password_changed' };
    }),
  link: leaveForProvider,
  unlink: (event) =>
    submit(event, async ({ call, form }) => {
      await call('identity_unlink', form.pick('provider'));
      return { notice: 'account:unlinked' };
    }),
  end: (event) =>
    submit(event, async ({ call, form }) => {
      await (form.optional('id')
        ? call('session_revoke', form.pick('id'))
        : call('session_revoke_others', {}));
      return { notice: 'account:signed_out' };
    }),
};
