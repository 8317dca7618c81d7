import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['notifications', 'post-tools'], async ({ call, query }) => ({
    inbox: await call('notification_list', query.pick('unread', 'cursor')),
  }));

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      await call('notification_read_all', form.pick('up_to_id'));
    }),
};
