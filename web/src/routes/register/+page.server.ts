import { redirect } from '@sveltejs/kit';
import { leaveForProvider } from '$lib/server/outside';
import { loadPage, localPath, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in'], async ({ call, query, viewer, site }) => {
    const next = localPath(query.optional('next'));
    if (viewer) redirect(303, next);
    const code = query.optional('invitation');
    return {
      next,
      registration: site.registration,
      needsSetup: !site.setup_done,
      invitation: code ? { code, ...(await call('site_invitation_check', { invitation: code })) } : null,
      ...(await call('auth_options', {})),
    };
  });

export const actions: Actions = {
  password: (event) =>
    submit(event, async ({ call, form, query }) => {
      await call(
        'auth_register',
        form.pick('username', 'email', 'password', 'consent', 'setup_code', 'invitation'),
      );
      redirect(303, `/verify-email?next=${encodeURIComponent(localPath(query.optional('next')))}`);
    }),
  outside: leaveForProvider,
};
