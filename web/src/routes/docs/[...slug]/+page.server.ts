import { redirect } from '@sveltejs/kit';
import { pageLink } from '$lib/documents/manual/addresses';
import { giveFeedback } from '$lib/server/feedback';
import { refusalOf, type PageRequest } from '$lib/server/bridge';
import { followOldAddress, inChosenLanguage } from '$lib/server/manual-reader';
import { loadPage } from '$lib/server/page';
import type { Actions, PageServerLoad, RouteParams } from './$types';

export const csr = false;

export const load = ((event: PageRequest<RouteParams>) =>
  loadPage(event, ['docs', 'answers'], async (tools) => {
    const { slug } = event.params;
    const view = await inChosenLanguage(tools, (language) =>
      tools.call('doc_view', { slug, language, locale: tools.query.optional('locale') }),
    ).catch(async (thrown: unknown) => {
      if (refusalOf(thrown, event).code === 'NOT_FOUND') await followOldAddress(event);
      throw thrown;
    });
    if (view.slug !== slug) redirect(307, pageLink(view.slug) + event.url.search);
    return { view, islandWords: ['answers'] };
  })) satisfies PageServerLoad;

export const actions: Actions = { default: giveFeedback };
