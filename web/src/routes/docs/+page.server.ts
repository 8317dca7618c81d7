import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['docs'], ({ call }) => call('doc_navigation', {}));
