import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in'], ({ query }) => ({
    token: query.optional('token') ?? redirect(303, '/forgot-password'),
  }));

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      await call('password_reset', form.pick('token', 'password'));
      redirect(303, '/');
    }),
};
