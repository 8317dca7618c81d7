import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['post-tools'], async ({ call }) => ({
    stranded: (await call('comment_stranded_list', {})).items,
  }));

export const actions: Actions = {
  deleteComment: (event) =>
    submit(event, async ({ call, form }) => {
      await call('comment_delete', form.pick('comment_id'));
    }),
  delete: (event) =>
    submit(event, async ({ call, form }) => {
      await call('account_delete', form.pick('current_password'));
      redirect(303, '/');
    }),
};
