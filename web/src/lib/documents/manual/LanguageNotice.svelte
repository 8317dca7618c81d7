<script lang="ts">
  import { t } from '$lib/i18n';
  import { languageName } from '$lib/i18n/names';
  import { isAdmin } from '$lib/shell/data';
  import Notice from '$lib/ui/Notice.svelte';
  import { pageLink, taskLink } from './addresses';
  import type { PageView } from './types';

  let { view }: { view: PageView } = $props();

  const { slug, locale, requested_locale, source_locale } = $derived(view);
</script>

{#if locale !== requested_locale}
  <Notice>
    {t('docs:fallback', {
      wanted: languageName(requested_locale),
      shown: languageName(locale),
    })}
    {#if isAdmin()}<a href={taskLink('edit', slug, requested_locale)}>{t('docs:translate')}</a>{/if}
  </Notice>
{:else if view.outdated}
  <Notice kind="warning">
    {t('docs:outdated')}
    <a href={pageLink(slug, source_locale)}>
      {t('docs:read_source', { language: languageName(source_locale) })}
    </a>
  </Notice>
{/if}
