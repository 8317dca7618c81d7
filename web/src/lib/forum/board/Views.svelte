<!-- The board's side: which posts to show. -->
<script lang="ts">
  import { page } from '$app/state';
  import { t } from '$lib/i18n';
  import { kindNames, kinds } from '$lib/forum/posts/labels';
  import Tag from '$lib/forum/posts/Tag.svelte';
  import { withQuery } from '$lib/query';
  import { shell } from '$lib/shell/data';
  import NavLinks from '$lib/ui/NavLinks.svelte';
  import type { NavItem } from '$lib/ui/types';
  import SpaceLinks from '$lib/forum/spaces/SpaceLinks.svelte';
  import { hasSpaces, spaceIn, spaceNamed } from '$lib/forum/spaces/spaces';

  let { tags }: { tags: string[] } = $props();

  const ownViews = [
    { name: 'posts', icon: 'user' },
    { name: 'support', icon: 'chevron-up' },
    { name: 'star', icon: 'star' },
  ] as const;

  const kind = $derived(page.url.searchParams.get('kind'));
  const mine = $derived(page.url.searchParams.get('mine'));
  const everything = $derived(withQuery({ kind: null, mine: null }));
  const viewAt = (query: string): string => `${everything}${everything.includes('?') ? '&' : '?'}${query}`;

  const byKind: NavItem[] = $derived([
    { href: everything, label: t('board:all'), icon: 'inbox', current: !kind && !mine },
    ...(spaceNamed(spaceIn(page.url))?.kinds ?? kindNames).map((name) => ({
      href: viewAt(`kind=${name}`),
      label: t(`board:kind.${name}`),
      icon: kinds[name].icon,
      current: name === kind,
    })),
  ]);
  const own: NavItem[] = $derived(
    ownViews.map(({ name, icon }) => ({
      href: viewAt(`mine=${name}`),
      label: t(`board:mine.${name}`),
      icon,
      current: name === mine,
    })),
  );
</script>

<nav aria-label={t('board:views')}>
  {#if hasSpaces()}<div class="nav-list vertical"><SpaceLinks /></div>{/if}
  <div class="nav-list vertical"><NavLinks items={byKind} /></div>
  {#if shell().viewer}<div class="nav-list vertical"><NavLinks items={own} /></div>{/if}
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
    margin: -4px calc(-1 * var(--space-4)) calc(-1 * var(--space-2));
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
      gap: var(--space-4);
      overflow: visible;
      margin: 0;
      padding: 0;
      white-space: normal;
    }
    nav > * + * {
      padding-top: var(--space-4);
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
