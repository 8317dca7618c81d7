<script lang="ts">
  import { wordsFor } from '$lib/forum/posts/fields';
  import { following } from '$lib/forms/following.svelte';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import Author from '$lib/ui/Author.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { Suggestion } from './types';

  let { suggestion, refusal, selectable }: { suggestion: Suggestion; refusal?: string; selectable: boolean } =
    $props();

  const { id, post, original, reason, stale, actor, agent, created_at } = $derived(suggestion);
  const ticked = following(() => !stale);

  type Shift = Suggestion['fields'][number];

  // A merge says all that its status would.
  const fields = $derived(
    suggestion.fields.filter(
      ({ field, from, to, stale }) =>
        stale || (String(from) !== String(to) && !(original && field === 'status')),
    ),
  );
  const listOf = (value: Shift['to']): string[] => (Array.isArray(value) ? value : []);
  const without = (some: Shift['to'], others: Shift['to']): string[] =>
    listOf(some).filter((tag) => !listOf(others).includes(tag));

  function said(field: Shift['field'], value: Shift['to']): string {
    if (typeof value === 'boolean') return t(value ? 'triage:yes' : 'triage:no');
    return typeof value === 'number' ? `#${value}` : wordsFor(field, String(value ?? 'none'));
  }
</script>

<li>
  {#if selectable}
    <label class="choice">
      <input type="checkbox" name="ids" value={id} bind:checked={ticked.value} />
      <span class="visually-hidden">{t('triage:choose', { title: post.title })}</span>
    </label>
  {/if}
  <div class="stack tight grow">
    <p>
      <a class="plain strong" href="/posts/{post.id}">{post.title}</a> <span class="muted">#{post.id}</span>
    </p>
    {#if selectable && post.excerpt}<p class="muted small truncate">{post.excerpt}</p>{/if}
    <ul class="cluster shifts small">
      {#each fields as { field, from, to, stale } (field)}
        <li class={{ stale }}>
          <span class="muted">{t(`fields:${field}`)}</span>
          {#if field === 'tags'}
            {#each without(to, from) as tag (tag)}<span class="badge green">+ {tag}</span>{/each}
            {#each without(from, to) as tag (tag)}<span class="badge red">− {tag}</span>{/each}
          {:else if field === 'duplicate_of' && original}
            <a href="/posts/{original.id}">#{original.id} {original.title}</a>
          {:else}
            {#if from || stale}{said(field, from)} <Icon name="arrow-right" />{/if}
            <span class="strong">{said(field, to)}</span>
          {/if}
          {#if stale}<span class="badge amber">
              {t(field === 'needs_info' && to ? 'triage:answered_since' : 'triage:changed_since')}
            </span>{/if}
        </li>
      {/each}
    </ul>
    {#if reason}<blockquote class="small">{reason}</blockquote>{/if}
    <p class="meta"><Author author={actor} agent /><span>{agent}</span><Time value={created_at} /></p>
    {#if refusal}<Notice kind="error">{refusal}</Notice>{/if}
  </div>
  <div class="cluster">
    <button class="button small" name="only" value={id} formaction={withAction(stale ? 'force' : 'accept')}>
      {t(stale ? 'triage:accept_anyway' : 'triage:accept')}
    </button>
    <button class="button small quiet" name="only" value={id} formaction={withAction('dismiss')}>
      {t('triage:dismiss')}
    </button>
  </div>
</li>

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: var(--space-2) var(--space-3);
    overflow-wrap: anywhere;
  }
  .grow {
    flex-basis: 14rem;
    gap: var(--space-1);
  }
  .shifts > li {
    align-items: center;
    gap: var(--space-1) var(--space-2);
    padding: 2px var(--space-2);
    border: var(--border);
    border-radius: var(--radius);
  }
  .shifts > .stale {
    border-color: var(--amber);
  }
  blockquote {
    margin: var(--space-1) 0;
    padding-inline-start: var(--space-2);
    border-inline-start: 2px solid var(--line-strong);
  }
</style>
