<script lang="ts">
  import { formatNumber } from '$lib/format';
  import { lastOutcome } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';
  import Author from '$lib/ui/Author.svelte';
  import Avatar from '$lib/ui/Avatar.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Time from '$lib/ui/Time.svelte';
  import SpaceLabel from '$lib/forum/spaces/SpaceLabel.svelte';
  import { isTracked } from '$lib/forum/spaces/spaces';
  import FixedIn from './FixedIn.svelte';
  import KindLabel from './KindLabel.svelte';
  import { priorities } from './labels';
  import { commentLink } from './links';
  import StatusBadge from './StatusBadge.svelte';
  import Support from './Support.svelte';
  import Tag from './Tag.svelte';
  import type { BoardRow } from '$backend/features/forum/board/index';

  interface Props {
    post: BoardRow;
    /** The id of a form, to which it adds a checkbox. */
    selectFor?: string;
  }

  let { post, selectFor }: Props = $props();

  const ticked = $derived(lastOutcome().failure?.values.post_ids ?? []);

  const isToDo = $derived(isTracked(post) && ['open', 'planned', 'in_progress'].includes(post.status));
  const address = $derived(
    post.first_unread_id ? commentLink(post.id, post.first_unread_id) : `/posts/${post.id}`,
  );
</script>

<li id="post-{post.id}">
  {#if selectFor}
    <label class="select">
      <input
        type="checkbox"
        form={selectFor}
        name="post_ids"
        value={post.id}
        checked={ticked.includes(String(post.id))}
        aria-label={t('bulk:select', { title: post.title })}
      />
    </label>
  {/if}
  <Avatar of={post.author} />
  <div class="grow">
    {#if post.unopened}
      <span class="unopened" role="img" aria-label={t('board:unopened')} title={t('board:unopened')}></span>
    {/if}
    <a class="title plain" href={address}>{post.title}</a>
    {#if post.first_unread_id}<span class="badge accent">
        {t('board:new_replies')}
      </span>{/if}
    <div class="meta">
      {#if post.pinned}<span class="nowrap accent"><Icon name="pin" /> {t('board:pinned')}</span>{/if}
      {#if post.hidden}<span class="badge red">{t('site:hidden')}</span>{/if}
      {#if post.confidential}<span class="badge amber">{t('site:confidential')}</span>{/if}
      {#if post.fixed_in && isTracked(post)}<FixedIn name={post.fixed_in} />
      {:else if post.status !== 'open' && isTracked(post)}<StatusBadge status={post.status} />{/if}
      {#if post.priority && isToDo}
        <span class="badge {priorities[post.priority]}">
          {t('board:priority', { name: t(`site:priority.${post.priority}`) })}
        </span>
      {/if}
      {#if post.needs_info}<span class="badge amber">{t('site:needs_info')}</span>{/if}
      <SpaceLabel slug={post.space} />
      <KindLabel kind={post.kind} />
      <Author author={post.author} agent={post.via_agent} />
      {#if post.last_reply}
        <span class="last" title={t('board:last_reply')}>
          <Icon name="reply" /><span class="visually-hidden">{t('board:last_reply')}</span>
          <Author author={post.last_reply.author} agent={post.last_reply.via_agent} />
        </span>
      {/if}
      <Time value={post.last_activity_at} />
      {#if post.milestone && !post.fixed_in && isTracked(post)}
        <span>
          <Icon name="flag" /><span class="visually-hidden">{t('board:milestone')}</span>
          {post.milestone}
        </span>
      {/if}
      {#if post.assignee && isToDo}<span>{t('board:assignee', { name: post.assignee })}</span>{/if}
      {#each post.tags as tag (tag)}<Tag name={tag} />{/each}
    </div>
  </div>
  <div class="counts">
    {#if isTracked(post)}<Support {post} />{/if}
    <span class={['comments', { green: post.answered }]} data-count={post.comment_count}>
      <Icon name={post.answered ? 'check-circle' : 'comment'} />
      <span class="visually-hidden">{t(post.answered ? 'board:answered' : 'board:comments')}</span>
      {formatNumber(post.comment_count)}
    </span>
  </div>
</li>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding-block: 0.625rem;
  }
  li:has(:checked) {
    background: var(--sunken);
  }
  li > :global(.avatar) {
    font-size: 1rem;
  }
  .select {
    display: grid;
    place-items: center;
    min-width: 1.5rem;
    min-height: 2.5rem;
    margin-inline: calc(-1 * var(--space-2)) calc(-1 * var(--space-1));
    cursor: pointer;
  }
  .title {
    margin-inline-end: var(--space-1);
    font-size: var(--text-read);
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  .meta {
    margin-top: 2px;
  }
  .counts {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .counts :global(.votes) {
    flex-direction: row;
    gap: 2px;
    min-width: 2.5rem;
    min-height: 0;
    height: 1.75rem;
    padding-inline: 0.375rem;
  }
  .comments {
    min-width: 2.25rem;
    color: var(--tone, inherit);
  }
  /* A column of zeros says nothing. */
  .counts :global([data-count='0']) {
    visibility: hidden;
  }
  .unopened {
    display: inline-block;
    width: 0.4375rem;
    height: 0.4375rem;
    margin-inline-end: 2px;
    border-radius: 50%;
    background: var(--accent-text);
    vertical-align: 0.12em;
  }
  @media (max-width: 40rem) {
    li {
      align-items: flex-start;
      gap: 0.625rem;
      padding-inline: var(--space-3);
    }
    li > :global(.avatar) {
      font-size: 0.875rem;
    }
    .title {
      line-height: 1.35;
    }
    .meta {
      gap: 0 0.625rem;
    }
    /* The kind's icon says enough, and leaves one line for who wrote when. */
    .meta > :global(.nowrap) {
      font-size: 0;
    }
    .meta :global(.icon) {
      font-size: var(--text-sm);
    }
    .counts {
      flex-direction: column;
      align-items: flex-end;
      gap: 2px;
    }
    .comments {
      min-width: 0;
    }
    .counts :global([data-count='0']),
    .meta :global(:is(.tag, .author:has(+ .last))) {
      display: none;
    }
  }
</style>
