<script lang="ts">
  import { page } from '$lib/host';
  import WatchButton from '$lib/delivery/WatchButton.svelte';
  import BulkChange from '$lib/forum/board/BulkChange.svelte';
  import Island from '$lib/islands/Island.svelte';
  import { filtersIn } from '$lib/forum/board/filters';
  import Filters from '$lib/forum/board/Filters.svelte';
  import Views from '$lib/forum/board/Views.svelte';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import { isKind } from '$lib/forum/posts/labels';
  import PostList from '$lib/forum/posts/PostList.svelte';
  import { here, withAction, withQuery } from '$lib/query';
  import Empty from '$lib/ui/Empty.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Meta from '$lib/ui/Meta.svelte';
  import PageHeader from '$lib/ui/PageHeader.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Audience from '$lib/forum/spaces/Audience.svelte';
  import { isTracked } from '$lib/forum/spaces/spaces';
  import Prose from '$lib/ui/Prose.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const BULK_FORM = 'stoa-bulk';

  const { site } = $derived(data.shell);
  const query = $derived(page.url.searchParams);
  const kind = $derived(query.get('kind'));
  const mine = $derived(query.get('mine'));
  const filters = $derived(filtersIn(query));
  const filtered = $derived(Object.keys(filters).length > 0 || !!mine || query.has('cursor'));
  const { space } = $derived(data);
  const view = $derived(mine ? t(`board:mine.${mine}`) : isKind(kind) && t(`board:kind.${kind}`));
  const heading = $derived([space?.name, view].filter(Boolean).join(' · ') || t('board:all'));
  const about = $derived(space ? space.description : site.description);
  const newPost = $derived(
    new URLSearchParams({ ...(kind && { kind }), ...(space && { space: space.slug }) }).toString(),
  );
  const feed = $derived(
    space?.open === false
      ? undefined
      : withQuery({ sort: null, mine: null, lang: null, space: space?.slug }, '/feed.xml'),
  );
</script>

<Meta
  title={filtered || space ? heading : site.name}
  description={about}
  canonical={here({ lang: null })}
  {feed}
  noindex={data.noindex}
/>

{#if data.welcome}
  <div class="card welcome">
    <Prose html={data.welcome.html} lang={data.welcome.lang} compact />
    {#if data.welcome.long}<a href="/about">{t('board:read_more')}</a>{/if}
  </div>
{/if}

<div class="with-sidebar">
  <Views tags={data.tags} />
  <div class="stack tight">
    <PageHeader title={heading} description={filtered || data.welcome ? data.described : about}>
      {#snippet actions()}
        {#if data.watchable}<WatchButton {...data.watchable} />{/if}
        {#if data.markUntil}
          <ActionButton action={withAction('markRead')} values={{ until: data.markUntil }}>
            {t('board:mark_read')}
          </ActionButton>
        {/if}
        {#if space?.tracking && site.parts.includes('roadmap')}
          <a class="button" href="/roadmap?space={encodeURIComponent(space.slug)}">{t('site:nav.roadmap')}</a>
        {/if}
        {#if !data.shell.viewer || (space ? [space] : data.spaces).some(({ can_post }) => can_post)}
          <a class="button primary" href={newPost ? `/new?${newPost}` : '/new'}>
            <Icon name="plus" />{t('board:new_post')}
          </a>{/if}
      {/snippet}
    </PageHeader>
    {#if space?.private}<Audience post={{ space: space.slug, confidential: false }} />{/if}
    <Filters {filters} tracking={isTracked({ space: space?.slug, kind })} />
    {#if data.posts.items.length > 0}
      <PostList
        posts={data.posts.items}
        visitAbove={data.visitAbove}
        selectFor={data.choices ? BULK_FORM : undefined}
      />
      {#if data.choices}<Island
          name="BulkChange"
          of={BulkChange}
          props={{ id: BULK_FORM, choices: data.choices }}
        />{/if}
    {:else if filtered}
      <Empty
        title={t(mine === 'unread' ? 'board:none_unread' : 'board:none_match')}
        icon={mine === 'unread' ? 'check-circle' : 'filter'}
      >
        <a href={page.url.pathname}>{t('board:show_all')}</a>
      </Empty>
    {:else}
      <Empty title={t('board:empty')} icon="comment"><p>{t('board:empty_hint')}</p></Empty>
    {/if}
    <Pager next={data.posts.next_cursor} />
  </div>
</div>

<style>
  .welcome {
    margin-bottom: var(--space-5);
  }
  .welcome > a {
    display: none;
  }
  @media (width > 40rem) {
    .welcome :global(.prose h2) {
      font-size: var(--text-xl);
    }
  }
  /* A phone's first screen is for the posts. */
  @media (max-width: 40rem) {
    .with-sidebar,
    .welcome {
      margin-top: calc(-1 * var(--space-2));
    }
    .with-sidebar :global(h1) {
      font-size: var(--text-lg);
    }
    .with-sidebar :global(.page-header > :first-child) {
      flex-basis: 4rem;
    }
    .with-sidebar :global(.page-header p) {
      display: -webkit-box;
      overflow: hidden;
      margin: 0;
      font-size: var(--text-sm);
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 2;
      line-clamp: 2;
    }
    .welcome {
      margin-bottom: var(--space-4);
      padding: var(--space-2) var(--space-3);
    }
    .welcome:has(> a) :global(.prose) {
      overflow: hidden;
      max-height: 4.25rem;
      mask-image: linear-gradient(black 60%, transparent);
    }
    .welcome > a {
      display: block;
      padding-block: 2px;
    }
  }
</style>
