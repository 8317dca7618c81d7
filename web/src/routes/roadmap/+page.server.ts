import { loadPage } from '$lib/server/page';
import { support } from '$lib/server/posts';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['board', 'milestones'], async ({ call, query }) => ({
    ...(await call('roadmap_view', query.pick('kind', 'tag', 'space'))),
    spaces: await spacesFor(call),
    offered: (await call('tag_list', {})).items,
  }));

export const actions: Actions = { support };
