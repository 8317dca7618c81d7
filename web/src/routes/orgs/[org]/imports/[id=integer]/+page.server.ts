import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['importing', 'review'], async ({ call }) => ({
    job: await call('get_import', { org: event.params.org, job_id: event.params.id }),
  }));

export { queueActions as actions } from '$lib/server/review';
