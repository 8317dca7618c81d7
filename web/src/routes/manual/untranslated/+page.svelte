<script lang="ts">
  import { t } from '$lib/i18n';
  import { pageLink, taskLink } from '$lib/documents/manual/addresses';
  import LanguageTabs from '$lib/documents/manual/LanguageTabs.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page
  title={t('docs:to_translate')}
  description={t('docs-editor:to_translate_lead')}
  crumbs={[{ href: '/docs', label: t('site:nav.manual') }]}
  width="text"
  noindex
>
  <LanguageTabs current={data.locale} languages={data.languages} />
  {#if data.pages.items.length === 0}
    <Empty icon="check-circle" title={t('docs-editor:all_translated')} />
  {:else}
    <ul class="card rows">
      {#each data.pages.items as { slug, title, state, source_locale } (slug)}
        <li class="spread">
          <div class="grow">
            <a class="plain strong" href={pageLink(slug, source_locale)} lang={source_locale}>{title}</a>
            <p class="muted small mono truncate">{slug}</p>
          </div>
          <span class={['badge', state === 'missing' ? 'gray' : 'amber']}>{t(`docs-editor:${state}`)}</span>
          <a class="button small" href={taskLink('edit', slug, data.locale)}>{t('docs:translate')}</a>
        </li>
      {/each}
    </ul>
  {/if}
  <Pager next={data.pages.next_cursor} />
</Page>
