import { filtersIn } from '$lib/forum/board/filters';
import { giveFeedback } from '$lib/server/feedback';
import { loadPage } from '$lib/server/page';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['search', 'answers', 'filters', 'fields'], async ({ call, query }) => {
    const q = query.text('q');
    const filters = { ...filtersIn(event.url.searchParams), ...query.pick('sort') };
    const results = q.trim()
      ? await call('post_search_preview', { query: q, submitted: true, ...filters, ...query.pick('cursor') })
      : undefined;
    return { q, filters, results, spaces: await spacesFor(call) };
  });

export const actions: Actions = { default: giveFeedback };
