import { pageActions } from '$lib/server/manual-editor';
import { loadPage } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['docs', 'docs-editor'], async ({ call, locale }) => {
    // An empty preview refuses those who may not write, before they have typed a page.
    await call('doc_preview', { locale, title: '', body: '' });
    const { sections } = await call('doc_navigation', {});
    return { sections, ...(await call('doc_languages', {})) };
  });

export const actions = pageActions satisfies Actions;
