<!-- The board's side: which posts to show. -->
<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import { kinds } from '$lib/forum/posts/labels';
  import Tag from '$lib/forum/posts/Tag.svelte';
  import { withQuery } from '$lib/query';
  import { shell } from '$lib/shell/data';
  import NavLinks from '$lib/ui/NavLinks.svelte';
  import type { NavItem } from '$lib/ui/types';
  import SpaceLinks from '$lib/forum/spaces/SpaceLinks.svelte';
  import { hasSpaces, kindsIn, spaceIn, spaceNamed } from '$lib/forum/spaces/spaces';

  let { tags }: { tags: string[] } = $props();

  const icons = {
    unread: 'circle-dot',
    following: 'bell',
    posts: 'user',
    support: 'chevron-up',
    star: 'star',
  } as const;

  const query = $derived(page.url.searchParams);

  const view = (name: 'kind' | 'mine', value: string, icon: NavItem['icon']): NavItem => ({
    href: withQuery({ kind: null, mine: null, [name]: value }),
    label: t(`board:${name}.${value}`),
    icon,
    current: query.get(name) === value,
  });
  const own = (...names: (keyof typeof icons)[]): NavItem[] =>
    shell().viewer ? names.map((name) => view('mine', name, icons[name])) : [];

  const first: NavItem[] = $derived([
    {
      href: withQuery({ kind: null, mine: null }),
      label: t('board:all'),
      icon: 'inbox',
      current: !query.get('kind') && !query.get('mine'),
    },
    ...own('unread', 'following'),
  ]);
  const byKind = $derived(
    kindsIn(spaceNamed(spaceIn(page.url))).map((name) => view('kind', name, kinds[name].icon)),
  );
</script>

{#snippet group(items: NavItem[])}
  {#if items[0]}<div class="nav-list vertical"><NavLinks {items} /></div>{/if}
{/snippet}

<nav aria-label={t('board:views')}>
  {@render group(first)}
  {#if hasSpaces()}<div class="nav-list vertical"><SpaceLinks /></div>{/if}
  {@render group(byKind)}
  {@render group(own('posts', 'support', 'star'))}
  {#if tags.length > 0}
    <div class="tags">
      <p class="eyebrow">{t('board:tags')}</p>
      {#each tags as tag (tag)}<Tag name={tag} />{/each}
    </div>
  {/if}
</nav>

<style>
  /* On a phone it is one row that slides, so that the posts stay near the top. */
  nav {
    display: flex;
    gap: 2px;
    overflow-x: auto;
    margin: -4px calc(-1 * var(--space-4)) calc(-1 * var(--space-4));
    padding: 4px var(--space-4);
    white-space: nowrap;
    scrollbar-width: none;
  }
  .nav-list {
    flex-wrap: nowrap;
  }
  .tags {
    display: none;
  }
  @media (min-width: 56rem) {
    nav {
      flex-direction: column;
      gap: var(--space-3);
      overflow: visible;
      margin: 0;
      padding: 0;
      white-space: normal;
    }
    nav > :global(* + *) {
      padding-top: var(--space-3);
      border-top: var(--border);
    }
    .tags {
      display: flex;
      flex-wrap: wrap;
      gap: 0.375rem;
      padding-inline: 0.625rem;
    }
    .eyebrow {
      width: 100%;
    }
  }
</style>
