import { redirect } from '@sveltejs/kit';
import { localPath, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = () => redirect(303, '/account');

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      await call('account_update', form.pick('locale'));
      redirect(303, localPath(form.optional('next')));
    }),
};
