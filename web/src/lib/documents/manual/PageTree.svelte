<script lang="ts">
  import Icon from '$lib/ui/Icon.svelte';
  import { pageLink } from './addresses';
  import { branchesOf } from './branches';
  import PageName from './PageName.svelte';
  import PageTree from './PageTree.svelte';
  import type { ManualSection } from './types';

  let {
    pages,
    current,
    depth = 0,
  }: { pages: ManualSection['items']; current?: string; depth?: number } = $props();
</script>

<ul>
  {#each branchesOf(pages, depth) as branch, index (index)}
    <li>
      {#if 'page' in branch}
        {const { slug, locale } = $derived(branch.page)}
        <a href={pageLink(slug)} lang={locale} aria-current={slug === current ? 'page' : undefined}>
          <PageName page={branch.page} />
        </a>
      {:else}
        <details open={branch.pages.some(({ slug }) => slug === current)}>
          <summary><span class="grow">{branch.title}</span><Icon name="chevron-right" /></summary>
          <PageTree pages={branch.pages} {current} depth={depth + 1} />
        </details>
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    margin: 0 0 var(--space-2) 0.625rem;
    padding: 0;
    border-inline-start: var(--border);
    list-style: none;
  }
  a,
  summary {
    display: flex;
    align-items: center;
    margin-inline-start: -1px;
    padding: 0.3rem 0.625rem 0.3rem var(--space-3);
    border-inline-start: 2px solid transparent;
    color: var(--text-muted);
    text-decoration: none;
    list-style: none;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  :is(a, summary):hover {
    color: var(--text);
  }
  [open] > summary :global(svg) {
    rotate: 90deg;
  }
  a[aria-current] {
    border-color: currentColor;
    color: var(--accent-text);
    font-weight: 500;
  }
</style>
