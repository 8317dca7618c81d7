import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, query }) => {
    const { org, slug } = event.params;
    const { manages } = (await event.parent()).organization;
    return {
      entries: await call('collection_documents', {
        org,
        collection: slug,
        ...query.pick('cursor', 'delivery'),
        limit: 50,
      }),
      delivery: query.text('delivery'),
      suggestions: manages ? (await call('document_tree', { org })).entries : [],
    };
  });

export const actions: Actions = {
  add: (event) =>
    submit(event, async ({ call, form }) => {
      const { added } = await call('collection_documents_add', { ...event.params, path: form.text('path') });
      return { notice: added > 0 ? 'orgs-collections:added' : 'orgs-collections:none_added' };
    }),
  deliver: (event) =>
    submit(event, async ({ call, form }) => {
      await call('collection_document_put', { ...event.params, ...form.pick('path', 'delivery') });
    }),
  remove: (event) =>
    submit(event, async ({ call, form }) => {
      await call('collection_document_remove', { ...event.params, ...form.pick('path') });
      return { notice: 'orgs-collections:taken_out' };
    }),
};
