import { loadPage } from '$lib/server/page';
import type { LayoutServerLoad } from './$types';

export const load: LayoutServerLoad = (event) =>
  loadPage(event, ['orgs-collections'], async ({ call }) => ({
    collection: await call('collection_stats', { org: event.params.org, collection: event.params.slug }),
  }));
