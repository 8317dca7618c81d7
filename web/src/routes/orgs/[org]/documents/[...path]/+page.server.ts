import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs-documents'], async ({ call, query }) => {
    const { org, path } = event.params;
    const shown = path
      ? { document: await call('document_view', { org, path }) }
      : { list: await call('document_folder', { org, ...query.pick('folder', 'cursor'), limit: 50 }) };
    const current = shown.document?.path ?? query.text('folder');
    return { shown, current, tree: await call('document_tree', { org, path: current }) };
  });
