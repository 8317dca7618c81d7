<script lang="ts">
  import { page } from '$app/state';
  import WatchButton from '$lib/delivery/WatchButton.svelte';
  import { filtersIn } from '$lib/forum/board/filters';
  import Filters from '$lib/forum/board/Filters.svelte';
  import Views from '$lib/forum/board/Views.svelte';
  import { t } from '$lib/i18n';
  import { isKind } from '$lib/forum/posts/labels';
  import PostList from '$lib/forum/posts/PostList.svelte';
  import { here, withQuery } from '$lib/query';
  import Empty from '$lib/ui/Empty.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Meta from '$lib/ui/Meta.svelte';
  import PageHeader from '$lib/ui/PageHeader.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Audience from '$lib/forum/spaces/Audience.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const MOST_TAGS = 14;
  const INDEXED = ['kind', 'status', 'tag'];
  const BULK_FORM = 'stoa-bulk';

  const { site } = $derived(data.shell);
  const query = $derived(page.url.searchParams);
  const kind = $derived(query.get('kind'));
  const mine = $derived(query.get('mine'));
  const filters = $derived(filtersIn(query));
  const filtered = $derived(Object.keys(filters).length > 0 || !!mine || query.has('cursor'));
  const described = $derived(data.offered.find(({ name }) => name === filters.tag)?.description);
  const { space } = $derived(data);
  const view = $derived(mine ? t(`board:mine.${mine}`) : isKind(kind) && t(`board:kind.${kind}`));
  const heading = $derived([space?.name, view].filter(Boolean).join(' · ') || t('board:all'));
  const about = $derived(space ? space.description : site.description);
  const newPost = $derived(
    new URLSearchParams({ ...(kind && { kind }), ...(space && { space: space.slug }) }).toString(),
  );
  const tags = $derived(
    [...new Set([...data.offered.map(({ name }) => name), ...data.posts.items.flatMap((post) => post.tags)])]
      .slice(0, Math.max(MOST_TAGS, data.offered.length))
      .sort(),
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
  noindex={!!mine || Object.keys(filters).some((name) => !INDEXED.includes(name))}
/>

<div class="with-sidebar">
  <Views {tags} />
  <div class="stack tight">
    <PageHeader title={heading} description={filtered ? described : about}>
      {#snippet actions()}
        {#if data.watchable}<WatchButton {...data.watchable} />{/if}
        {#if space?.tracking}
          <a class="button" href="/roadmap?space={encodeURIComponent(space.slug)}">{t('site:nav.roadmap')}</a>
        {/if}
        {#if !data.shell.viewer || (space ? [space] : data.spaces).some(({ can_post }) => can_post)}
          <a class="button primary" href={newPost ? `/new?${newPost}` : '/new'}>
            <Icon name="plus" />{t('board:new_post')}
          </a>{/if}
      {/snippet}
    </PageHeader>
    {#if space?.private}<Audience post={{ space: space.slug, confidential: false }} />{/if}
    <Filters {filters} tracking={space?.tracking} />
    {#if data.posts.items.length > 0}
      <PostList posts={data.posts.items} selectFor={data.BulkChange ? BULK_FORM : undefined} />
      {#if data.BulkChange && data.choices}<data.BulkChange id={BULK_FORM} choices={data.choices} />{/if}
    {:else if filtered}
      <Empty title={t('board:none_match')} icon="filter">
        <a href={page.url.pathname}>{t('board:show_all')}</a>
      </Empty>
    {:else}
      <Empty title={t('board:empty')} icon="comment"><p>{t('board:empty_hint')}</p></Empty>
    {/if}
    <Pager next={data.posts.next_cursor} />
  </div>
</div>
