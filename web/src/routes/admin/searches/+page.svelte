<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import { here } from '$lib/query';
  import Empty from '$lib/ui/Empty.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Table from '$lib/ui/Table.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const sorts = $derived([
    { href: '/admin/searches', label: t('admin:searches.frequent') },
    { href: '/admin/searches?sort=recent', label: t('admin:searches.recent') },
  ]);
  const columns = $derived([
    t('admin:searches.query'),
    t('admin:searches.times'),
    t('admin:searches.last'),
    '',
  ]);
</script>

<Page title={t('admin:searches')} description={t('admin:searches.lead')} width="text" noindex>
  <Tabs label={t('admin:searches.sort')} items={sorts} />
  {#if data.misses.items.length === 0}
    <Empty title={t('admin:searches.none')} icon="search" />
  {:else}
    <Table label={t('admin:searches')} {columns}>
      {#each data.misses.items as miss (miss.id)}
        <tr>
          <td>
            <a href="/search?q={encodeURIComponent(miss.query)}" data-sveltekit-preload-data="off">
              {miss.query}
            </a>
          </td>
          <td>{miss.count}</td>
          <td class="nowrap"><Time value={miss.last_at} /></td>
          <td class="align-right">
            <ActionButton action={here()} values={{ miss_id: miss.id }} class="button quiet small">
              {t('admin:searches.dismiss')}
            </ActionButton>
          </td>
        </tr>
      {/each}
    </Table>
  {/if}
  <Pager next={data.misses.next_cursor} />
</Page>
