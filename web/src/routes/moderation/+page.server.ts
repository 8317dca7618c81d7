import { hide } from '$lib/server/moderation';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, query }) => ({
    reports: await call('report_list', query.pick('resolved', 'cursor')),
  }));

export const actions: Actions = {
  hide,
  resolve: (event) =>
    submit(event, async ({ call, form }) => {
      await call('report_resolve', form.pick('report_id', 'outcome', 'note'));
      return { notice: 'moderation:resolved_notice' };
    }),
};
