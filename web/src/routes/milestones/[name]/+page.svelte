<script lang="ts">
  import Progress from '$lib/forum/milestones/Progress.svelte';
  import PostList from '$lib/forum/posts/PostList.svelte';
  import { t } from '$lib/i18n';
  import { withQuery } from '$lib/query';
  import { isStaff } from '$lib/shell/data';
  import Empty from '$lib/ui/Empty.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import type { PageProps } from './$types';
  import Tools from './Tools.svelte';

  let { data }: PageProps = $props();

  const { milestone, posts } = $derived(data);
  const tabs = $derived(
    (['open', 'resolved', 'dropped'] as const).map((show) => ({
      href: withQuery({ show }),
      label: t(`milestones:show.${show}`),
      count: milestone[`${show}_count`],
      current: show === data.show,
    })),
  );
</script>

<Page
  title={milestone.name}
  crumbs={data.shell.site.parts.includes('roadmap')
    ? [{ href: '/milestones', label: t('milestones:title') }]
    : []}
>
  {#snippet actions()}
    <a class="button" href="/?{new URLSearchParams(data.filters)}">{t('milestones:on_board')}</a>
  {/snippet}
  <div class={{ 'with-aside': isStaff() }}>
    <div class="stack">
      <Progress {milestone} />
      {#if milestone.html}<Prose html={milestone.html} />{/if}
      <Tabs label={t('board:views')} items={tabs} />
      {#if posts.items.length > 0}
        <PostList posts={posts.items} />
      {:else}
        <Empty title={t('board:roadmap.none')} icon="flag" />
      {/if}
      <Pager next={posts.next_cursor} />
    </div>
    {#if isStaff()}{#key milestone.name}<Tools {milestone} />{/key}{/if}
  </div>
</Page>
