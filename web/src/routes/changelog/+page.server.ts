import { loadPage } from '$lib/server/page';
import { spacesFor } from '$lib/server/spaces';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['milestones'], async ({ call, query }) => ({
    ...(await call('changelog_list', query.pick('cursor', 'space'))),
    spaces: await spacesFor(call),
  }));
