<!-- What one member did to the post in one go. -->
<script lang="ts">
  import { commentLink } from '$lib/forum/posts/links';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Time from '$lib/ui/Time.svelte';
  import { sentencesFor } from './sentences';
  import type { Happening } from './types';

  let { items }: { items: [Happening, ...Happening[]] } = $props();

  const { actor, via_agent, agent, undo, at, reason, other, code, by_github } = $derived(items[0]);
  const differsFromLast = (sentence: string, at: number, all: string[]): boolean => sentence !== all[at - 1];
</script>

<div class="happening small">
  <Icon name={code ? 'merge' : other ? 'link' : 'history'} />
  <div>
    <strong>{by_github ? 'GitHub' : (actor?.name ?? actor?.username ?? t('site:former_member'))}</strong>
    {#if via_agent}<span class="badge purple"><Icon name="bot" />{agent ?? t('site:agent')}</span>{/if}
    {#if undo}<span class="badge gray">{t('thread:undo')}</span>{/if}
    {#if code}
      {t(`thread:code.${code.url ? '' : 'private_'}${code.kind}`)}
      {#if code.url}<a href={code.url} rel="nofollow noreferrer">{code.name} {code.title}</a>{/if}
      <span class={['badge', code.state === 'merged' ? 'green' : 'gray']}>
        {t(`thread:code.${code.state}`)}
      </span>
    {:else}
      {items.flatMap(sentencesFor).filter(differsFromLast).join(t('thread:and'))}
    {/if}
    {#if other}
      <a href={other.comment_id ? commentLink(other.post_id, other.comment_id) : `/posts/${other.post_id}`}>
        #{other.post_id}
        {other.title}
      </a>
    {/if}
    <span class="nowrap">· <Time value={at} /></span>
    {#if reason}<p>{t('thread:reason', { reason })}</p>{/if}
  </div>
</div>

<style>
  .happening {
    display: flex;
    gap: 0.625rem;
    align-items: baseline;
    padding: var(--space-2) clamp(var(--space-4), 2vw, 1.25rem);
    color: var(--text-muted);
    overflow-wrap: anywhere;
  }
  .happening > :global(svg) {
    flex: none;
    width: 1.625rem;
    translate: 0 2px;
  }
  strong {
    color: var(--text);
    font-weight: 600;
  }
</style>
