import { redirect } from '@sveltejs/kit';
import { pageLink } from '$lib/documents/manual/addresses';
import { pageActions } from '$lib/server/manual-editor';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['docs', 'docs-editor'], async ({ call, query, locale }) => {
    const page = await call('doc_editable', {
      slug: event.params.slug,
      locale: query.optional('locale') ?? locale,
    });
    const { sections } = await call('doc_navigation', { manual: page.manual, release: page.release });
    const since = { slug: page.slug, from: page.translated_from ?? 0, to: page.source.version };
    const sourceChanges = page.outdated ? (await call('doc_compare', since)).changes : undefined;
    return { page, sections, sourceChanges, ...(await call('doc_languages', {})) };
  });

export const actions = {
  ...pageActions,
  move: (event) =>
    submit(event, async ({ call, form }) => {
      const { slug } = await call('doc_move', { slug: event.params.slug, to: form.text('to') });
      redirect(303, pageLink(slug));
    }),
  remove: (event) =>
    submit(event, async ({ call }) => {
      await call('doc_remove', { slug: event.params.slug });
      redirect(303, '/docs');
    }),
} satisfies Actions;
