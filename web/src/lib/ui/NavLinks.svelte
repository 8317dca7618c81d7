<script lang="ts">
  import { page } from '$lib/host';
  import Icon from './Icon.svelte';
  import type { NavItem } from './types';

  let { items }: { items: NavItem[] } = $props();

  function leadsHere({ href }: NavItem): boolean {
    const [path, query] = href.split('?');
    if (path && !`${page.url.pathname}/`.startsWith(`${path}/`)) return false;
    return [...new URLSearchParams(query)].every(
      ([name, value]) => page.url.searchParams.get(name) === value,
    );
  }

  const nearest = $derived(
    items
      .filter((item) => item.current === undefined && leadsHere(item))
      .sort((a, b) => b.href.length - a.href.length)[0],
  );
</script>

{#each items as item (item.href)}
  <a href={item.href} aria-current={(item.current ?? item === nearest) ? 'page' : undefined}>
    {#if item.icon}<Icon name={item.icon} />{/if}{item.label}
    {#if item.count !== undefined}<span class="count">{item.count}</span>{/if}
  </a>
{/each}
