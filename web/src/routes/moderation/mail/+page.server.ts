import { accept, dismiss } from '$lib/server/mail';
import { loadPage } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['mail'], async ({ call, query }) => ({
    mails: await call('mail_list', query.pick('view', 'cursor')),
  }));

export const actions: Actions = { accept, dismiss };
