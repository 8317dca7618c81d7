import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs-collections'], async ({ call, query }) => ({
    collections: await call('collection_list', { ...event.params, ...query.pick('cursor') }),
  }));

export const actions: Actions = {
  create: (event) =>
    submit(event, async ({ call, form }) => {
      const { slug } = await call('collection_create', {
        ...event.params,
        ...form.pick('name', 'description'),
      });
      redirect(303, `/orgs/${event.params.org}/collections/${slug}`);
    }),
};
