import { loadPage } from '$lib/server/page';
import { forPage } from '$lib/server/spaces';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['board'], async ({ call, query }) => {
    const group = query.optional('group') ?? 'everyone';
    const seen = await call('group_view', { group });
    // Nothing is voted for from here.
    const spaces = seen.spaces.map((space) => ({ ...forPage(space), can_reply: false }));
    return {
      ...seen,
      group,
      spaces,
      rights: seen.spaces.map(forPage),
      offered: (await call('tag_list', {})).items,
    };
  });
