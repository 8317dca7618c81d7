import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in', 'two-step'], async ({ call, query }) => {
    const token = query.optional('token') ?? redirect(303, '/forgot-password');
    return { token, ...(await call('account_link_check', { purpose: 'reset', token })) };
  });

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      await call('password_reset', form.pick('token', 'password', 'code', 'username', 'consent'));
      redirect(303, '/');
    }),
};
