<script lang="ts">
  import { t } from '$lib/i18n';
  import Author from '$lib/ui/Author.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { Current } from './types';

  let { thread }: Pick<Current, 'thread'> = $props();

  const { post, comments, notes, has_later } = $derived(thread);
</script>

<article class="card flush" aria-labelledby="stoa-triaged">
  <header class="stack tight">
    <h2 id="stoa-triaged">
      <a class="plain" href="/posts/{post.id}" aria-keyshortcuts="o">
        {post.title} <span class="muted">#{post.id}</span>
      </a>
    </h2>
    <p class="meta">
      <Author author={post.author} agent={post.via_agent} />
      <Time value={post.created_at} />
      <span>{t('triage:supporters', { count: post.support_count })}</span>
      <span>{t('triage:comments', { count: post.comment_count })}</span>
      {#if post.confidential}<span class="badge red">
          <Icon name="lock" />{t('triage:confidential')}
        </span>{/if}
      {#if post.needs_info}<span class="badge amber">{t('site:needs_info')}</span>{/if}
      {#if post.triaged}<span class="badge green">{t('fields:triaged')}</span>{/if}
    </p>
  </header>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be in reach of the keyboard) -->
  <section class="text rows" tabindex="0" aria-keyshortcuts="b" aria-label={t('triage:text')}>
    <div><Prose html={post.html} compact /></div>
    {#each comments as { id, author, via_agent, created_at, html } (id)}
      <div class="stack tight">
        <p class="meta"><Author {author} agent={via_agent} /><Time value={created_at} /></p>
        <Prose {html} compact />
      </div>
    {/each}
    {#each notes as { id, author, html } (id)}
      <div class="stack tight">
        <p class="meta"><Author {author} /><span class="badge amber">{t('triage:note')}</span></p>
        <Prose {html} compact />
      </div>
    {/each}
    {#if has_later}<p><a href="/posts/{post.id}">{t('triage:whole_thread')}</a></p>{/if}
  </section>
</article>

<style>
  header {
    padding: var(--space-3) var(--space-4);
    border-bottom: var(--border);
    overflow-wrap: anywhere;
  }
  h2 .muted {
    font-weight: 400;
  }
  .text {
    position: relative;
    max-height: 70vh;
    overflow-y: auto;
  }
  /* The decision stays in sight below it. */
  @media (min-width: 56rem) {
    .text {
      max-height: max(16rem, 100vh - 37rem);
    }
  }
</style>
