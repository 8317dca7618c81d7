import { loadPage } from '$lib/server/page';
import { support } from '$lib/server/posts';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['board'], ({ call, query }) => call('roadmap_view', query.pick('kind', 'tag')));

export const actions: Actions = { support };
