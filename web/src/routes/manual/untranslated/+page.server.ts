import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['docs', 'docs-editor'], async ({ call, query }) => {
    const { languages } = await call('doc_languages', {});
    const locale = query.optional('locale') ?? languages[1] ?? languages[0] ?? '';
    return {
      locale,
      languages,
      pages: await call('doc_list_untranslated', { locale, cursor: query.optional('cursor'), limit: 50 }),
    };
  });
