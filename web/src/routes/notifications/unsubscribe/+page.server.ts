import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

// Opening the link changes nothing, as mail scanners open every link.
export const load: PageServerLoad = (event) => loadPage(event, ['notifications']);

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, query }) => {
      await call('notification_unsubscribe', { token: query.text('token') });
      return { unsubscribed: true };
    }),
};
