import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs-documents'], async ({ call, query }) => {
    const q = query.text('q').trim();
    return { q, found: q ? await call('knowledge_search', { ...event.params, q, limit: 50 }) : null };
  });
