import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['notifications', 'post-tools'], async ({ call, query }) => ({
    reports: await call('my_reports', query.pick('cursor')),
  }));
