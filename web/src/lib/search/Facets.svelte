<script lang="ts">
  import { formatNumber } from '$lib/format';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import { searchAddress } from './address';
  import type { Filter, Filters, Results } from './types';

  let { query, filters, results }: { query: string; filters: Filters; results: Results } = $props();

  const names: Filter[] = ['kind', 'status', 'tag'];

  /** The chosen value stays on the list even with no result, so that it can be taken off. */
  function choicesOf(name: Filter): Results['facets'][Filter] {
    const [counted, chosen] = [results.facets[name], filters[name]];
    return !chosen || counted.some(({ value }) => value === chosen)
      ? counted
      : [{ value: chosen, count: 0 }, ...counted];
  }
</script>

<nav class="stack" aria-label={t('search:filters')}>
  {#each names.filter((name) => choicesOf(name).length > 0) as name (name)}
    <div class="group">
      <h2 class="eyebrow">{t(`search:filter.${name}`)}</h2>
      <div class="nav-list vertical">
        {#each choicesOf(name) as { value, count } (value)}
          {const chosen = $derived(filters[name] === value)}
          <a
            href={searchAddress(query, { ...filters, [name]: chosen ? undefined : value })}
            aria-current={chosen || undefined}
            rel="nofollow"
          >
            <span class="truncate">{name === 'tag' ? value : t(`site:${name}.${value}`)}</span>
            {#if chosen}<Icon name="x" />{/if}
            <span class="count">{formatNumber(count)}{results.truncated ? '+' : ''}</span>
          </a>
        {/each}
      </div>
    </div>
  {/each}
</nav>

<style>
  a {
    max-width: 100%;
  }
  h2 {
    padding: var(--space-1) 0.625rem;
  }
  /* On a phone each filter is one line, so that results start within the first screen. */
  @media (max-width: 55.99rem) {
    nav {
      gap: var(--space-1);
    }
    .group {
      display: flex;
      align-items: center;
    }
    h2 {
      flex: 0 0 3.75rem;
      padding-inline: 0;
    }
    .nav-list {
      flex-wrap: nowrap;
      overflow-x: auto;
    }
    a {
      flex: none;
    }
  }
</style>
