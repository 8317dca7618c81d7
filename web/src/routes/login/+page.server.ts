import { redirect } from '@sveltejs/kit';
import { leaveForProvider } from '$lib/server/outside';
import { loadPage, localPath, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in'], async ({ call, query, viewer, site }) => {
    const next = localPath(query.optional('next'));
    if (viewer) redirect(303, next);
    const canRegister = site.registration === 'open' || !site.setup_done;
    return { next, canRegister, membersOnly: site.members_only, ...(await call('auth_options', {})) };
  });

export const actions: Actions = {
  password: (event) =>
    submit(event, async ({ call, form, query }) => {
      await call('auth_login', form.pick('login', 'password'));
      redirect(303, localPath(query.optional('next')));
    }),
  outside: leaveForProvider,
};
