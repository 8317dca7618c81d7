<script lang="ts">
  import { milestoneLink } from '$lib/forum/posts/links';
  import PostList from '$lib/forum/posts/PostList.svelte';
  import { t } from '$lib/i18n';
  import { withQuery } from '$lib/query';
  import Empty from '$lib/ui/Empty.svelte';
  import Menu from '$lib/ui/Menu.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import SpaceRows from '../SpaceRows.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const name = $derived(data.groups.find(({ slug }) => slug === data.group)?.name ?? data.group);
</script>

<Page
  title={t('spaces-admin:seen_by', { name })}
  description={t(data.group === 'everyone' ? 'spaces-admin:seen_by_visitors' : 'spaces-admin:seen_by_lead')}
  crumbs={[{ href: '/admin/spaces', label: t('admin:spaces') }]}
  width="text"
  noindex
>
  <Menu label={t('spaces-admin:other_group')} class="small" align="start">
    {#each data.groups as { slug, name } (slug)}
      <a class="menu-item" href={withQuery({ group: slug })} aria-current={slug === data.group || undefined}>
        {name}
      </a>
    {/each}
  </Menu>
  {#if data.rights.length === 0}
    <Empty title={t('spaces-admin:sees_nothing')} icon="eye-off" />
  {:else}
    <Section title={t('admin:spaces')}>
      <SpaceRows spaces={data.rights}>
        {#snippet facts({ can_post, can_reply })}
          <span class="badge">{t('spaces-admin:may.read')}</span>
          {#if can_reply}<span class="badge green">{t('spaces-admin:may.reply')}</span>{/if}
          {#if can_post}<span class="badge green">{t('spaces-admin:may.post')}</span>{/if}
        {/snippet}
      </SpaceRows>
    </Section>
  {/if}
  {#if data.milestones.length > 0}
    <Section title={t('spaces-admin:milestones')}>
      <p class="cluster">
        {#each data.milestones as name (name)}<a class="tag" href={milestoneLink(name)}>{name}</a>{/each}
      </p>
    </Section>
  {/if}
  {#if data.posts.length > 0}<Section title={t('site:nav.board')}>
      <PostList posts={data.posts} />
    </Section>{/if}
</Page>
