<!-- The post itself, with what a reader should know first and its accepted answer. -->
<script lang="ts">
  import { t } from '$lib/i18n';
  import { commentLink } from '$lib/forum/posts/links';
  import { shell } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import Polls from './Polls.svelte';
  import Byline from './Byline.svelte';
  import { badgesOf } from './entries';
  import PostTools from './PostTools.svelte';
  import Reactions from './Reactions.svelte';
  import type { Thread } from './types';

  let { thread }: { thread: Thread } = $props();

  const { post, answer } = $derived(thread);
</script>

{#if post.hidden}<Notice kind="warning">
    {t(post.held ? 'thread:held_post' : 'thread:hidden_post')}
  </Notice>{/if}
{#if post.confidential}<Notice kind="warning">{t('thread:confidential')}</Notice>{/if}
{#if post.needs_info && post.author?.id === shell().viewer?.id}<Notice>{t('thread:needs_info')}</Notice>{/if}
{#if post.duplicate_of}
  <Notice>
    {t('thread:duplicate')}
    <a href="/posts/{post.duplicate_of}">{t('thread:original', { id: post.duplicate_of })}</a>
  </Notice>
{/if}

{#if post.deleted}
  <Notice>{t('thread:deleted_hint')}</Notice>
{:else}
  <article class="card stack">
    <Byline of={post} badges={badgesOf(thread, post)} href="/posts/{post.id}" />
    {#if post.html}<Prose html={post.html} compact />{/if}
    <Polls {post} of={post} />
    <div class="cluster">
      <Reactions {post} />
      <span class="grow"></span>
      {#if shell().viewer}<PostTools {post} />{/if}
    </div>
  </article>
{/if}

{#if answer}
  <section class="card stack tight answer green">
    <h2><Icon name="check-circle" /> {t('thread:accepted')}</h2>
    <Byline of={answer} badges={badgesOf(thread, answer)} href={commentLink(post.id, answer.id)} />
    <Prose html={answer.html} compact />
  </section>
{/if}

<style>
  .answer {
    border-color: color-mix(in srgb, var(--green) 40%, var(--surface));
  }
  h2 {
    color: var(--green);
    font-size: var(--text-md);
  }
</style>
