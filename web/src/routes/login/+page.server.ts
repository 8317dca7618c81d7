import { redirect } from '@sveltejs/kit';
import { refusalOf } from '$lib/server/bridge';
import { leaveForProvider } from '$lib/server/outside';
import { loadPage, localPath, submit } from '$lib/server/page';
import { askForCode } from '$lib/server/two-step';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in'], async ({ call, query, viewer, site }) => {
    const next = localPath(query.optional('next'));
    if (viewer) redirect(303, next);
    const canRegister = site.registration === 'open' || !site.setup_done;
    const signedOut = event.cookies.get('stoa_session') !== undefined;
    return {
      next,
      signedOut,
      canRegister,
      membersOnly: site.members_only,
      ...(await call('auth_options', {})),
    };
  });

export const actions: Actions = {
  password: (event) =>
    submit(event, async ({ call, form, query }) => {
      const next = localPath(query.optional('next'));
      await call('auth_login', { login: form.text('login'), password: form.text('password') }).catch(
        (thrown: unknown) => {
          if (refusalOf(thrown, event).details?.two_step) askForCode(next);
          throw thrown;
        },
      );
      redirect(303, next);
    }),
  outside: leaveForProvider,
};
