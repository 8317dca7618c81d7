<script lang="ts">
  import { formatBounded, formatDate } from '$lib/format';
  import { t } from '$lib/i18n';
  import { commentLink } from '$lib/forum/posts/links';
  import PostList from '$lib/forum/posts/PostList.svelte';
  import { withQuery } from '$lib/query';
  import Author from '$lib/ui/Author.svelte';
  import Avatar from '$lib/ui/Avatar.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import Meta from '$lib/ui/Meta.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { profile, posts, comments } = $derived(data);
  const tabs = $derived([
    { href: withQuery({ show: null }), label: t('profile:posts'), count: formatBounded(profile.post_count) },
    {
      href: withQuery({ show: 'comments' }),
      label: t('profile:comments'),
      count: formatBounded(profile.comment_count),
    },
  ]);
</script>

<Meta
  title={profile.name ?? profile.username}
  description={profile.bio}
  canonical="/u/{encodeURIComponent(profile.username)}"
/>

<div class="page text stack">
  <div class="cluster person">
    <Avatar of={profile} size="large" />
    <div class="grow">
      <h1>{profile.name ?? profile.username}</h1>
      <p class="meta">
        {#if profile.name}<span>@{profile.username}</span>{/if}
        {#if profile.role !== 'member'}<span class="badge accent">{t(`site:role.${profile.role}`)}</span>{/if}
        {#if profile.kind !== 'person'}<span class="badge gray">
            {t(`profile:kind.${profile.kind}`)}
          </span>{/if}
        {#each new Set(profile.badges) as name (name)}<span class="badge teal">{name}</span>{/each}
        <span>{t('profile:joined', { date: formatDate(profile.created_at) })}</span>
        {#if profile.answer_count > 0}<span>
            {t('profile:answers', { count: profile.answer_count })}
          </span>{/if}
      </p>
    </div>
    {#if data.shell.viewer?.id === profile.id}<a class="button" href="/account">{t('profile:edit')}</a>{/if}
  </div>
  {#if profile.bio}<p class="bio">{profile.bio}</p>{/if}

  <Tabs label={t('profile:activity')} items={tabs} />
  {#if posts?.items.length}
    <PostList posts={posts.items} />
  {:else if comments?.items.length}
    <ul class="card rows">
      {#each comments.items as comment (comment.id)}
        <li class="stack tight">
          <a class="plain strong" href={commentLink(comment.post_id, comment.id)}>{comment.post_title}</a>
          <p>{comment.opening}</p>
          <p class="meta">
            <Author author={profile} agent={comment.via_agent} /><Time value={comment.created_at} />
          </p>
        </li>
      {/each}
    </ul>
  {:else}
    <Empty title={t(posts ? 'profile:no_posts' : 'profile:no_comments')} icon="comment" />
  {/if}
  <Pager next={(posts ?? comments)?.next_cursor ?? null} />
</div>

<style>
  .person {
    gap: var(--space-4);
  }
  .grow {
    flex-basis: 12rem;
  }
  .bio {
    white-space: pre-line;
  }
  li {
    gap: var(--space-1);
  }
</style>
