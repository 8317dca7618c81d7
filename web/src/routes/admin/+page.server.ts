import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, query }) => ({
    statistics: await call('site_statistics', query.pick('days')),
    meaning: await call('meaning_status', {}),
  }));

export const actions: Actions = {
  meaning: (event) =>
    submit(event, async ({ call, form }) => {
      await call('meaning_set', form.pick('on'));
      return { notice: 'site:saved' };
    }),
};
