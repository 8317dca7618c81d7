import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) => loadPage(event, ['spaces-admin']);

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      const { slug } = await call('group_create', { slug: form.text('slug'), name: form.text('name') });
      redirect(303, `/admin/groups/${encodeURIComponent(slug)}`);
    }),
};
