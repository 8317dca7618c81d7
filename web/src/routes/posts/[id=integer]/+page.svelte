<script lang="ts">
  import type { Snippet } from 'svelte';
  import { page } from '$app/state';
  import AttachmentList from '$lib/attachments/AttachmentList.svelte';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import Follow from '$lib/moderation/Follow.svelte';
  import ModerateMenu from '$lib/moderation/ModerateMenu.svelte';
  import MoreMenu from '$lib/moderation/MoreMenu.svelte';
  import StatusBadge from '$lib/posts/StatusBadge.svelte';
  import { signInLink, withQuery } from '$lib/query';
  import { isStaff } from '$lib/shell/data';
  import CommentForm from '$lib/thread/CommentForm.svelte';
  import Comments from '$lib/thread/Comments.svelte';
  import CommentTools from '$lib/thread/CommentTools.svelte';
  import Facts from '$lib/thread/Facts.svelte';
  import { followLive } from '$lib/thread/live';
  import Opening from '$lib/thread/Opening.svelte';
  import type { ThreadComment } from '$lib/thread/types';
  import Icon from '$lib/ui/Icon.svelte';
  import Meta from '$lib/ui/Meta.svelte';
  import WorkflowPanel from '$lib/workflows/WorkflowPanel.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  let thread = $derived(data.thread);
  const { post } = $derived(thread);
  const id = $derived(post.id);
  const title = $derived(post.deleted ? t('thread:deleted') : post.title);
  const parent = $derived(
    thread.comments.find((comment) => String(comment.id) === page.url.searchParams.get('reply')),
  );

  $effect(() =>
    followLive(
      id,
      () => thread,
      (changed) => (thread = changed),
    ),
  );
</script>

<Meta
  {title}
  description={post.opening}
  type="article"
  canonical={withQuery({ comment: null, reply: null, edit: null, lang: null })}
  feed="/posts/{id}/feed.xml"
  noindex={post.hidden || post.deleted}
/>

{#snippet commentTools(comment: ThreadComment, text: Snippet)}<CommentTools
    {post}
    {comment}
    {text}
  />{/snippet}

{#snippet postTools()}
  {#if post.open && !post.hidden && post.author?.id === data.shell.viewer?.id}
    <a class="button quiet small" href="/posts/{id}/edit"><Icon name="edit" />{t('site:edit')}</a>
  {/if}
  {#if isStaff()}<ModerateMenu {post} />{/if}
  <MoreMenu {post} />
{/snippet}

<div class="with-aside">
  <div class="stack tight heading">
    <p class="meta">
      <a class="plain" href="/"><Icon name="arrow-left" /> {t('site:nav.board')}</a>
      <span>#{id}</span>
      {#if post.status !== 'open'}<StatusBadge status={post.status} />{/if}
      {#if post.locked}<span><Icon name="lock" /> {t('thread:locked')}</span>{/if}
    </p>
    <h1>{title}</h1>
  </div>

  <div class="page stack">
    <Opening {thread} tools={data.member ? postTools : undefined} />
    {#if data.workflow}<WorkflowPanel workflow={data.workflow} />{/if}
    <Comments {thread} tools={data.member ? commentTools : undefined} />
    {#if !post.open}
      <p class="muted">{t('thread:closed')}</p>
    {:else if data.member}
      {#key id}<div class="card"><CommentForm {post} {parent} /></div>{/key}
    {:else}
      <p class="card spread">
        {t('thread:join')}<a class="button primary" href={signInLink()} rel="nofollow">
          {t('thread:sign_in')}
        </a>
      </p>
    {/if}
  </div>

  <aside class="page stack" aria-label={t('thread:about')}>
    <Facts {post} />
    {#if data.member && !post.deleted}<Follow post_id={id} following={data.member.following} />{/if}
    {#if data.member}<AttachmentList attachments={data.member.attachments} />{/if}
    {#if isStaff() && post.accepted_comment_id && !post.hidden}
      <ActionButton action="/posts/{id}/manual-page" class="button small">
        <Icon name="book" />{t('thread:to_manual')}
      </ActionButton>
    {/if}
  </aside>
</div>

<style>
  .with-aside {
    row-gap: var(--space-4);
  }
  .heading {
    grid-column: 1 / -1;
  }
  .heading a {
    padding-block: 3px;
  }
</style>
