import { redirect } from '@sveltejs/kit';
import { submit } from '$lib/server/page';
import type { Actions } from './$types';

export const actions: Actions = {
  delete: (event) =>
    submit(event, async ({ call, form }) => {
      await call('account_delete', form.pick('current_password'));
      redirect(303, '/');
    }),
};
