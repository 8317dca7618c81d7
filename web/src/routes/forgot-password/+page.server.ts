import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in'], async ({ call }) => {
    const options = await call('auth_options', {});
    return options.passwords ? options : redirect(303, '/login');
  });

export const actions: Actions = {
  default: (event) => submit(event, ({ call, form }) => call('password_forgot', form.pick('login'))),
};
