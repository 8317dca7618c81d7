import { loadPage } from '$lib/server/page';
import { spacesFor } from '$lib/server/spaces';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['audit', 'fields'], async ({ call, query }) => ({
    log: await call('audit_list', query.pick('action', 'user_id', 'actor_id', 'post_id', 'cursor')),
    groups: (await call('group_list', {})).items,
    spaces: await spacesFor(call),
  }));
