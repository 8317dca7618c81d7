<script lang="ts">
  import AttachmentList from '$lib/forum/attachments/AttachmentList.svelte';
  import { textsOf } from '$lib/forum/posts/fields';
  import NoteForm from '$lib/forum/thread/NoteForm.svelte';
  import SideTools from '$lib/forum/thread/SideTools.svelte';
  import TriageForm from '$lib/forum/thread/TriageForm.svelte';
  import Writing from '$lib/forum/thread/Writing.svelte';
  import WorkflowPanel from '$lib/forum/workflows/WorkflowPanel.svelte';
  import Island from '$lib/islands/Island.svelte';
  import { t } from '$lib/i18n';
  import FixedIn from '$lib/forum/posts/FixedIn.svelte';
  import StatusBadge from '$lib/forum/posts/StatusBadge.svelte';
  import { signInLink, withQuery } from '$lib/query';
  import Comments from '$lib/forum/thread/Comments.svelte';
  import Facts from '$lib/forum/thread/Facts.svelte';
  import Opening from '$lib/forum/thread/Opening.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Meta from '$lib/ui/Meta.svelte';
  import SpaceLabel from '$lib/forum/spaces/SpaceLabel.svelte';
  import { isTracked, spaceNamed } from '$lib/forum/spaces/spaces';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { thread, member, choices } = $derived(data);
  const { post } = $derived(thread);
  const id = $derived(post.id);
  const space = $derived(spaceNamed(post.space));
  const title = $derived(post.deleted ? t('thread:deleted') : post.title);
</script>

<Meta
  {title}
  description={post.opening}
  type="article"
  canonical={withQuery({ comment: null, reply: null, edit: null, lang: null })}
  feed={space?.open === false ? undefined : `/posts/${id}/feed.xml`}
  noindex={post.confidential || post.hidden || post.deleted}
/>

<div class="with-aside">
  <div class="stack tight heading">
    <p class="meta">
      <a class="plain" href="/"><Icon name="arrow-left" /> {t('site:nav.board')}</a>
      <SpaceLabel slug={post.space} />
      <span>#{id}</span>
      {#if post.fixed_in && isTracked(post)}<FixedIn name={post.fixed_in} />
      {:else if post.status !== 'open' && isTracked(post)}<StatusBadge status={post.status} />{/if}
      {#if post.needs_info}<span class="badge amber">{t('site:needs_info')}</span>{/if}
      {#if post.locked}<span><Icon name="lock" /> {t('thread:locked')}</span>{/if}
    </p>
    <h1>{title}</h1>
  </div>

  <div class="page stack">
    <Opening {thread} />
    {#if data.workflow}<WorkflowPanel workflow={data.workflow} />{/if}
    <Comments {thread} />
    {#if !post.open}
      <p class="muted">{t('thread:closed')}</p>
    {:else if !member}
      <p class="card spread">
        {t('thread:join')}<a class="button primary" href={signInLink()} rel="nofollow">
          {t('thread:sign_in')}
        </a>
      </p>
    {/if}
    {#if member && space?.can_reply === false}
      {#if post.open}<p class="muted">{t('thread:no_replies')}</p>{/if}
    {:else if member}
      <Writing {thread} />
    {/if}
    {#if choices}<Island name="NoteForm" of={NoteForm} props={{ post_id: id }} />{/if}
  </div>

  <aside class="page stack" aria-label={t('thread:about')}>
    <Facts {post} />
    {#each thread.pages as { title, path } (path)}
      <p class="small">{t('thread:in_manual')} <a href={path}>{title}</a></p>
    {/each}
    {#if choices && !post.deleted && isTracked(post)}
      <Island name="TriageForm" of={TriageForm} props={{ post_id: id, values: textsOf(post), choices }} />
    {/if}
    {#if member}
      <SideTools {post} following={member.following} />
      <AttachmentList attachments={member.attachments} />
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
