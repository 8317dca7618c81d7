<script lang="ts">
  import { t } from '$lib/i18n';
  import { textOf, triageFields, wordsFor } from '$lib/forum/posts/fields';
  import KindLabel from '$lib/forum/posts/KindLabel.svelte';
  import StatusBadge from '$lib/forum/posts/StatusBadge.svelte';
  import Tag from '$lib/forum/posts/Tag.svelte';
  import Time from '$lib/ui/Time.svelte';
  import { isTracked } from '$lib/forum/spaces/spaces';
  import type { ThreadPost } from './types';

  let { post }: { post: ThreadPost } = $props();

  const SOURCES: Record<string, string> = {
    github: 'GitHub',
    discourse: 'Discourse',
    jira: 'Jira',
    bugzilla: 'Bugzilla',
  };
</script>

<dl class="facts small">
  {#if isTracked(post)}<dt>{t('fields:status')}</dt>
    <dd><StatusBadge status={post.status} /></dd>{/if}
  <dt>{t('fields:kind')}</dt>
  <dd><KindLabel kind={post.kind} /></dd>
  {#if post.tags.length > 0}
    <dt>{t('fields:tags')}</dt>
    <dd class="cluster">
      {#each post.tags as tag (tag)}<Tag name={tag} />{/each}
    </dd>
  {/if}
  {#if post.origin}
    {const { source, id, url } = $derived(post.origin)}
    {const name = $derived(`${SOURCES[source] ?? ''} ${/^\d+$/.test(id) ? '#' : ''}${id}`.trim())}
    <dt>{t('thread:origin')}</dt>
    <dd>
      {#if url}<a href={url} rel="nofollow noreferrer">{name}</a>{:else}{name}{/if}
    </dd>
  {/if}
  {#each triageFields.filter(({ name, control }) => isTracked(post) && post[name] && control !== 'checkbox') as field (field.name)}
    {const value = $derived(textOf(post, field))}
    <dt>{t(`fields:${field.name}`)}</dt>
    <dd>
      {#if field.link}<a href={field.link(value)}>{value}</a>{:else}{wordsFor(field.name, value)}{/if}
    </dd>
  {/each}
  <dt>{t('thread:filed')}</dt>
  <dd><Time value={post.created_at} format="date" /></dd>
  <dt>{t('thread:active')}</dt>
  <dd><Time value={post.last_activity_at} /></dd>
</dl>

<style>
  dl {
    gap: var(--space-3) var(--space-5);
  }
  .cluster {
    gap: var(--space-1);
  }
</style>
