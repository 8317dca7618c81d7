<script lang="ts">
  import { untrack } from 'svelte';
  import { page as address } from '$app/state';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import { Entry } from '$lib/forms/entry.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { shell } from '$lib/shell/data';
  import Editor from '../Editor.svelte';
  import type { EditorOutcome } from '../types';
  import { pageLink } from './addresses';
  import { ownNameOf } from './language-names';
  import PageSettings from './PageSettings.svelte';
  import type { Editable, ManualSection } from './types';

  interface Props {
    outcome: EditorOutcome | null;
    sections: ManualSection[];
    /** Those that a new page can be in. */
    languages?: string[];
    /** None for a new page. */
    page?: Editable;
  }

  let { outcome, sections, languages = [], page: loaded }: Props = $props();

  // A preview reloads the page's data, which must not change the source that is being translated.
  const page = untrack(() => loaded);
  const source = page && page.source.locale !== page.locale ? page.source : undefined;
  // A gap leads here with its question.
  const title = new Entry(
    () => loaded?.text?.title ?? '',
    (!page && address.url.searchParams.get('title')) || undefined,
  );
  const hidden = page && {
    slug: page.slug,
    locale: page.locale,
    ...(source && !page.text && { source_version: source.version }),
  };
</script>

<Editor
  draft={page && `/manual/edit/${page.slug}?locale=${page.locale} editor`}
  {outcome}
  {hidden}
  cancel={page ? pageLink(page.slug) : '/docs'}
>
  {#snippet fields()}
    {#if !page}
      <div class="grid">
        <Field name="slug" label={t('docs-editor:slug')} hint={t('docs-editor:slug_hint')} required />
        <Field
          name="locale"
          label={t('docs-editor:language')}
          value={shell().locale}
          options={languages.map((code) => ({ value: code, label: ownNameOf(code) }))}
        />
      </div>
    {/if}

    <div class={['texts', { paired: source }]}>
      {#if source}
        <div class="source stack">
          <Field name="" label={t('docs-editor:source_title')} value={source.title} readonly />
          <Field
            name=""
            label={t('docs-editor:source_body', source)}
            value={source.body}
            rows={22}
            readonly
          />
        </div>
      {/if}
      <div class="stack">
        <Field name="title" label={t('docs-editor:title')} entry={title} required />
        <Field
          name="body"
          label={t('docs-editor:body')}
          hint={t('docs-editor:body_hint')}
          value={loaded?.text?.body}
          rows={22}
        />
      </div>
    </div>

    {#if source && page?.outdated}
      <Checkbox
        name="source_version"
        value={source.version}
        label={t('docs-editor:matches')}
        hint={t('docs-editor:matches_hint')}
      />
    {/if}
    <PageSettings page={loaded} {sections} />
  {/snippet}
</Editor>

<style>
  .texts {
    display: grid;
    gap: var(--space-4);
  }
  .texts :global(textarea) {
    font-family: var(--font-mono);
    font-size: var(--text-sm);
    line-height: 1.65;
  }
  .source :global(:is(input, textarea)) {
    background: var(--sunken);
  }
  @media (max-width: 55.99rem) {
    .source :global(textarea) {
      height: 12rem;
    }
  }
  @media (min-width: 56rem) {
    .paired {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
</style>
