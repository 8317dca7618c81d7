<script lang="ts">
  import { page } from '$app/state';
  import PlanTabs from '$lib/forum/milestones/PlanTabs.svelte';
  import KindLabel from '$lib/forum/posts/KindLabel.svelte';
  import { milestoneLink } from '$lib/forum/posts/links';
  import { t } from '$lib/i18n';
  import Empty from '$lib/ui/Empty.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import Time from '$lib/ui/Time.svelte';
  import SpaceLabel from '$lib/forum/spaces/SpaceLabel.svelte';
  import { spaceIn, spaceNamed } from '$lib/forum/spaces/spaces';
  import { withQuery } from '$lib/query';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const feed = $derived(
    spaceNamed(spaceIn(page.url))?.open === false
      ? undefined
      : withQuery({ lang: null }, '/changelog/feed.xml'),
  );
</script>

<Page title={t('milestones:changelog')} description={t('milestones:changelog_lead')} {feed}>
  {#snippet actions()}
    {#if feed && data.shell.site.feeds}
      <a class="button" href={feed} data-sveltekit-reload><Icon name="feed" />{t('milestones:feed')}</a>
    {/if}
  {/snippet}
  <PlanTabs />
  {#each data.items as { name, space, released_at, html, posts, resolved_count } (name)}
    <article class="with-sidebar">
      <div>
        <h2><a class="plain" href={milestoneLink(name)}>{name}</a></h2>
        <p class="meta"><Time value={released_at} format="date" /><SpaceLabel slug={space} /></p>
      </div>
      <div class="stack">
        {#if html}<Prose {html} />{/if}
        {#if posts.length > 0}
          <ul class="card rows">
            {#each posts as { id, kind, title } (id)}
              <li>
                <span class="meta"><KindLabel {kind} /></span><a class="plain" href="/posts/{id}">{title}</a>
              </li>
            {/each}
          </ul>
        {/if}
        {#if resolved_count > posts.length}
          <a href={milestoneLink(name)}>{t('milestones:all_resolved', { number: resolved_count })}</a>
        {/if}
      </div>
    </article>
  {:else}
    <Empty title={t('milestones:no_releases')} icon="flag" />
  {/each}
  <Pager next={data.next_cursor} />
</Page>

<style>
  article {
    padding-block: var(--space-3);
    overflow-wrap: anywhere;
  }
  li {
    display: grid;
    grid-template-columns: 5.5rem minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-2);
  }
</style>
