<script lang="ts">
  import History from '$lib/documents/History.svelte';
  import { pageLink, taskLink } from '$lib/documents/manual/addresses';
  import LanguageTabs from '$lib/documents/manual/LanguageTabs.svelte';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { slug, locale, locales, title, version: base_version } = $derived(data.history);
  const crumbs = $derived([
    { href: '/docs', label: t('site:nav.manual') },
    { href: pageLink(slug, locale), label: title },
  ]);
</script>

<Page title={t('docs:history')} {crumbs} noindex>
  {#snippet actions()}
    <a class="button" href={taskLink('edit', slug, locale)}><Icon name="edit" />{t('site:edit')}</a>
  {/snippet}
  <LanguageTabs current={locale} languages={locales} />
  <History history={data.history} comparison={data.comparison}>
    {#snippet restore(version)}
      <ActionButton
        class="button small"
        action={withAction('restore')}
        values={{ locale, version, base_version }}
      >
        {t('docs-editor:restore')}
      </ActionButton>
    {/snippet}
  </History>
</Page>
