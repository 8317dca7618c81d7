<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '$lib/i18n';
  import Author from '$lib/ui/Author.svelte';
  import Avatar from '$lib/ui/Avatar.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { ThreadComment, ThreadPost } from './types';

  interface Props {
    of: ThreadPost | ThreadComment;
    href: string;
    badges?: string[];
    children?: Snippet;
  }

  let { of, href, badges = [], children }: Props = $props();

  const source = $derived(href.replace(/^\/posts\/\d+/, '$&/source').replace(/#.*/, ''));
</script>

<div class="meta">
  <Avatar of={of.author} />
  <Author author={of.author} agent={of.via_agent} />
  {#if of.author?.name}<span>@{of.author.username}</span>{/if}
  {#each new Set(badges) as name (name)}<span class="badge teal">{name}</span>{/each}
  <a class="plain" {href}><Time value={of.created_at} /></a>
  {#if of.edited_at}<span>{t('thread:edited')}</span>{/if}
  {#if of.hidden}<span class="badge {of.held ? 'amber' : 'red'}">
      {t(of.held ? 'thread:held' : 'thread:hidden')}
    </span>{/if}
  {@render children?.()}
  <a class={['source', of.has_hidden_text ? 'badge amber' : 'plain']} href={source} rel="nofollow">
    {t(of.has_hidden_text ? 'thread:hidden_text' : 'thread:source')}
  </a>
</div>

<style>
  .meta {
    column-gap: 0.625rem;
  }
  .meta :global(.author) {
    color: var(--text);
    font-size: var(--text-md);
    font-weight: 600;
  }
  .source {
    margin-inline-start: auto;
  }
</style>
