import { filtersIn } from '$lib/forum/board/filters';
import type { Results } from '$lib/search/types';
import { loadPage } from '$lib/server/page';
import { spacesFor } from '$lib/server/spaces';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['search', 'filters', 'fields'], async ({ call, query }) => {
    const q = query.text('q');
    const filters = { ...filtersIn(event.url.searchParams), ...query.pick('sort') };
    const results = q.trim()
      ? ((await call('post_search', { query: q, ...filters, ...query.pick('cursor') })) as Results)
      : undefined;
    return { q, filters, results, spaces: await spacesFor(call) };
  });
