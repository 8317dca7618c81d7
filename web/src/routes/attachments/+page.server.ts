import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

// The page is seen only when a deletion fails in a browser without scripts.
export const load: PageServerLoad = (event) =>
  event.request.method === 'POST' ? loadPage(event, ['attachments']) : redirect(303, '/');

export const actions: Actions = {
  delete: (event) =>
    submit(event, async ({ call, form }) => {
      const { post_id } = await call('attachment_delete', { attachment_id: form.text('attachment_id') });
      redirect(303, post_id ? `/posts/${post_id}` : '/');
    }),
};
