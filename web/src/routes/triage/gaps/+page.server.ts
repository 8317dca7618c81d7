import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['gaps'], async ({ call, query }) => ({
    gaps: await call('search_miss_list', query.pick('sort', 'cursor')),
  }));

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      await call('search_miss_dismiss', form.pick('miss_id'));
    }),
};
