import { redirect } from '@sveltejs/kit';
import { documentLink, folderLink } from '$lib/knowledge/orgs/addresses';
import { documentActions, inTextArea, withEnding } from '$lib/server/org-actions';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs-documents', 'docs-editor'], async ({ call, query }) => {
    const document = await call('document_read', event.params);
    const version = query.optional('from');
    const earlier = version
      ? await call('document_revision', { ...event.params, version, restoring: true })
      : undefined;
    return {
      document: { ...document, markdown: inTextArea(document.markdown) },
      from: earlier?.version,
      earlier: earlier && inTextArea(earlier.markdown),
    };
  });

export const actions = {
  ...documentActions,
  move: (event) =>
    submit(event, async ({ call, form }) => {
      const { path } = await call('document_move', { ...event.params, to: withEnding(form.text('to')) });
      redirect(303, documentLink(event.params.org, path));
    }),
  delete: (event) =>
    submit(event, async ({ call }) => {
      await call('document_delete', event.params);
      redirect(303, folderLink(event.params.org, ''));
    }),
} satisfies Actions;
