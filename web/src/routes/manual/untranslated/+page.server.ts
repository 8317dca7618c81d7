import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['docs', 'docs-editor'], async ({ call, query }) => {
    const locale = query.optional('locale') ?? 'zh';
    return {
      locale,
      pages: await call('doc_list_untranslated', { locale, cursor: query.optional('cursor'), limit: 50 }),
    };
  });
