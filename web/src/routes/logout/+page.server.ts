import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in'], ({ viewer }) => (viewer ? { name: viewer.username } : redirect(303, '/')));

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call }) => {
      await call('auth_logout', {});
      redirect(303, '/');
    }),
};
