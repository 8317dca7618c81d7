<script lang="ts">
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { pageLink, taskLink } from '$lib/documents/manual/addresses';
  import PageEditor from '$lib/documents/manual/PageEditor.svelte';
  import LanguageTabs from '$lib/documents/manual/LanguageTabs.svelte';
  import { withAction } from '$lib/query';
  import Diff from '$lib/ui/Diff.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';

  let { data, form }: PageProps = $props();

  const { slug, locale, source, text } = $derived(data.page);
  const crumbs = $derived([
    { href: '/docs', label: t('site:nav.manual') },
    { href: pageLink(slug), label: (text ?? source).title },
  ]);
</script>

<Page
  title={t(locale === source.locale ? 'docs-editor:edit_page' : 'docs-editor:translate_page')}
  {crumbs}
  noindex
>
  {#snippet actions()}
    {#if text}
      <a class="button" href={taskLink('history', slug, locale)}>
        <Icon name="history" />{t('docs:history')}
      </a>
    {/if}
  {/snippet}
  <LanguageTabs current={locale} languages={data.languages} />
  {#if data.sourceChanges !== undefined}
    <Section title={t('docs-editor:source_changes')}><Diff changes={data.sourceChanges} /></Section>
  {/if}
  {#key `${locale}/${slug}`}
    <PageEditor page={data.page} sections={data.sections} outcome={form} />
  {/key}
  <hr />
  <details class="confirm">
    <summary class="button small">{t('docs-editor:other_language')}</summary>
    <form class="card stack" data-sveltekit-reload>
      <Field
        name="locale"
        label={t('docs-editor:language_tag')}
        hint={t('docs-editor:language_tag_hint')}
        required
      />
      <p><button class="button primary">{t('docs:translate')}</button></p>
    </form>
  </details>
  <Confirm
    action={withAction('move')}
    danger={false}
    label={t('docs-editor:move')}
    question={t('docs-editor:move_question')}
  >
    <Field name="to" label={t('docs-editor:new_slug')} value={slug} required />
  </Confirm>
  <Confirm
    action={withAction('remove')}
    label={t('docs-editor:delete')}
    question={t('docs-editor:delete_question')}
  />
</Page>
