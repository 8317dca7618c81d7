import { respond, toResponse } from '$lib/server/page';
import type { RequestHandler } from './$types';

export const GET: RequestHandler = (event) =>
  respond(event, async ({ call, query }) => {
    const page = await call('doc_markdown', { slug: event.params.slug, locale: query.optional('locale') });
    const response = toResponse({ type: 'text/markdown; charset=utf-8', body: page.markdown });
    response.headers.set('content-language', page.locale);
    return response;
  });
