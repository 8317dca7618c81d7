import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

/** Headings skip no level below the page's title. */
const raised = (html: string): string =>
  html.replace(/(?<=<\/?h)[3-6](?=[ >])/g, (level) => String(Number(level) - 1));

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call }) => {
    const name = event.params.page === 'about' ? 'home' : event.params.page;
    const { body, html, locale, updated_at } = await call('site_page', { name });
    // A text that begins with its own title gives it to the page.
    const own = name !== 'home' && /^\s*# /.test(body) ? /^<h2>([^<&]+)<\/h2>/.exec(html) : null;
    const rest = own ? raised(html.slice(own[0].length)) : html;
    return { name, title: own?.[1], html: rest, locale, updated_at };
  });
