<script lang="ts">
  import { t } from '$lib/i18n';
  import { isAdmin } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import { pageLink } from './addresses';
  import { lonePageOf } from './branches';
  import MaintainerLinks from './MaintainerLinks.svelte';
  import PageName from './PageName.svelte';
  import PageTree from './PageTree.svelte';
  import type { ManualSection } from './types';

  let { sections, current }: { sections: ManualSection[]; current: string } = $props();
</script>

<nav aria-label={t('docs:pages')}>
  {#each sections as section (section.key)}
    {const page = $derived(lonePageOf(section))}
    {#if page}
      <a
        href={pageLink(page.slug)}
        lang={page.locale}
        aria-current={page.slug === current ? 'page' : undefined}
      >
        <PageName {page} />
      </a>
    {:else}
      <details open={section.items.some(({ slug }) => slug === current)}>
        <summary><span class="grow">{section.title}</span><Icon name="chevron-right" /></summary>
        <PageTree pages={section.items} {current} />
      </details>
    {/if}
  {/each}
  {#if isAdmin()}<div class="maintain nav-list vertical"><MaintainerLinks /></div>{/if}
</nav>

<style>
  a,
  summary {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--control);
    padding-inline: 0.625rem;
    border-radius: var(--radius);
    color: inherit;
    font-weight: 600;
    text-decoration: none;
    list-style: none;
    cursor: pointer;
  }
  :is(a, summary):hover {
    background: var(--sunken);
  }
  :is(a, summary) > :global(svg) {
    color: var(--text-muted);
  }
  [open] > summary :global(svg) {
    rotate: 90deg;
  }
  a[aria-current] {
    color: var(--accent-text);
  }
  .maintain {
    margin-top: var(--space-3);
    padding-top: var(--space-3);
    border-top: var(--border);
  }
</style>
