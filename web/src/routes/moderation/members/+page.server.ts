import { memberFilters } from '$lib/server/moderation';
import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, query }) => ({
    members: await call('member_list', memberFilters(query)),
  }));
