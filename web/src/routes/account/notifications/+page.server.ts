import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['notifications'], async ({ call }) => ({
    preferences: await call('notification_preferences', {}),
  }));

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      await call('notification_set_preferences', { mailed: form.list('mailed') });
      return { notice: 'site:saved' };
    }),
};
