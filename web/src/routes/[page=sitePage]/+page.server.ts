import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call }) => {
    const name = event.params.page === 'about' ? 'home' : event.params.page;
    const { html, locale, updated_at } = await call('site_page', { name });
    return { name, html, locale, updated_at };
  });
