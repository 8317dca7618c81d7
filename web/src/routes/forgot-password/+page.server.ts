import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in'], ({ call }) => call('auth_options', {}));

export const actions: Actions = {
  default: (event) => submit(event, ({ call, form }) => call('password_forgot', form.pick('login'))),
};
