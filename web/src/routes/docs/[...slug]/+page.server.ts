import { redirect } from '@sveltejs/kit';
import { pageLink } from '$lib/documents/manual/addresses';
import { giveFeedback } from '$lib/server/feedback';
import { loadPage } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['docs', 'answers'], async ({ call, query }) => {
    const view = await call('doc_view', { slug: event.params.slug, locale: query.optional('locale') });
    if (view.slug !== event.params.slug) redirect(307, pageLink(view.slug) + event.url.search);
    return { view };
  });

export const actions: Actions = { default: giveFeedback };
