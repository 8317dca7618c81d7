<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import { isStatus, statusNames } from '$lib/forum/posts/labels';
  import { withQuery } from '$lib/query';
  import Menu from '$lib/ui/Menu.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import FilterChips from './FilterChips.svelte';
  import FilterMenu from './FilterMenu.svelte';
  import type { Filters } from './filters';

  let { filters, tracking = true }: { filters: Filters; tracking?: boolean } = $props();

  const query = $derived(page.url.searchParams);
  const chosen = $derived((filters.status ?? filters.statuses ?? '').split(',').filter(isStatus));
  const unanswered = $derived(query.get('unanswered') === 'true');
  const sorts = $derived([
    ...['active', 'new', ...(tracking ? ['top'] : []), 'oldest'].map((sort) => ({
      href: withQuery({ sort: sort !== 'active' && sort, unanswered: null }),
      label: t(`board:sort.${sort}`),
      current: !unanswered && sort === (query.get('sort') || 'active'),
    })),
    { href: withQuery({ sort: 'new', unanswered: true }), label: t('board:unanswered'), current: unanswered },
  ]);
</script>

<div class="spread">
  <Tabs label={t('board:order')} items={sorts} />
  <div class="cluster">
    {#if tracking}<Menu
        label={chosen.length > 1
          ? t('board:statuses', { number: chosen.length })
          : t(chosen[0] ? `site:status.${chosen[0]}` : 'board:any_status')}
        class={chosen.length > 0 ? 'small' : undefined}
      >
        <a class="menu-item" href={withQuery({ status: null, statuses: null })}>{t('board:any_status')}</a>
        {#each statusNames as name (name)}
          <a
            class="menu-item"
            href={withQuery({ status: name, statuses: null })}
            aria-current={chosen.includes(name) || undefined}
          >
            {t(`site:status.${name}`)}
          </a>
        {/each}
      </Menu>{/if}
    <FilterMenu {filters} kept={{ sort: query.get('sort'), mine: query.get('mine') }} />
  </div>
</div>
<FilterChips
  {filters}
  except={[
    'kind',
    'status',
    'unanswered',
    ...(chosen.length === 1 && !filters.status ? ['statuses' as const] : []),
  ]}
  without={(name) => withQuery({ [name]: null })}
/>

<style>
  /* On a phone it is one row: the orders slide, and a status is chosen under Filters. */
  @media (max-width: 40rem) {
    .spread,
    .cluster {
      flex: none;
      flex-wrap: nowrap;
      column-gap: var(--space-1);
    }
    .spread :global(.tabs) {
      flex-wrap: nowrap;
      overflow-x: auto;
      margin-inline-start: -4px;
      padding: 0 1rem 1px 4px;
      mask-image: linear-gradient(to left, transparent, black 1rem);
      white-space: nowrap;
      scrollbar-width: none;
    }
    .cluster > :global(.menu:has(> .quiet)) {
      display: none;
    }
  }
  @media (min-width: 40.01rem) {
    .cluster {
      margin-inline-start: auto;
    }
  }
  .spread :global(.tabs) {
    border: 0;
    column-gap: clamp(0.875rem, 2vw, 1.25rem);
  }
</style>
