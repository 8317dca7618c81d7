import { pageLink } from '$lib/documents/manual/addresses';
import { editorActions } from './editor';
import type { ActionTools } from './page';

const EMPTIABLE = ['section', 'section_title', 'position'] as const;

const pageOf = ({ form }: ActionTools) => ({ slug: form.text('slug'), locale: form.text('locale') });

export const pageActions = editorActions({
  preview: (tools) =>
    tools.call('doc_preview', {
      ...pageOf(tools),
      title: tools.form.text('title'),
      body: tools.form.text('body'),
    }),
  async save(tools, { slug }) {
    const { call, changes, form, locale } = tools;
    const now = slug ? await call('doc_editable', pageOf(tools)) : undefined;
    const text = { title: now?.text?.title ?? '', body: now?.text?.body ?? '' };
    const { sources, ...changed } = changes({
      ...text,
      section: now?.section,
      section_title: now?.section_title,
      position: now?.position,
      applies_to: now?.applies_to,
      last_verified: now?.last_verified,
      sources: now?.sources.join('\n'),
    });
    const saved = await call('doc_upsert', {
      ...pageOf(tools),
      ...text,
      ...changed,
      ...form.pick('source_version', 'note'),
      sources: sources?.split('\n').filter((line) => line.trim()),
      clear: EMPTIABLE.filter((name) => changed[name] === ''),
      base_version: now && (now.text?.version ?? 0),
      new_page: !slug,
    });
    return pageLink(saved.slug, saved.locale === locale ? undefined : saved.locale);
  },
});
