import { redirect } from '@sveltejs/kit';
import { FLOW_COOKIE } from '$lib/server/outside';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in'], ({ call }) =>
    call('outside_newcomer', { flow: event.cookies.get(FLOW_COOKIE) }),
  );

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      const flow = event.cookies.get(FLOW_COOKIE);
      const { next } = await call('outside_register', {
        flow,
        ...form.pick('username', 'email', 'name', 'consent'),
        picture: form.checked('picture'),
      });
      redirect(303, `/verify-email?next=${encodeURIComponent(next)}`);
    }),
};
