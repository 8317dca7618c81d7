<script lang="ts">
  import { formatNumber } from '$lib/format';
  import { lastOutcome } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';
  import Author from '$lib/ui/Author.svelte';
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
    posts: BoardRow[];
    /** The id of a form, to which each post adds a checkbox. */
    selectFor?: string;
  }

  let { posts, selectFor }: Props = $props();

  const ticked = $derived(lastOutcome().failure?.values.post_ids ?? []);

  const isToDo = ({ status }: BoardRow): boolean => ['open', 'planned', 'in_progress'].includes(status);

  const addressOf = ({ id, first_unread_id: unread }: BoardRow): string =>
    unread ? commentLink(id, unread) : `/posts/${id}`;
</script>

<ul class="card rows">
  {#each posts as post (post.id)}
    <li>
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
      {#if isTracked(post)}<Support {post} />{:else}<span class="votes untracked">
          <Icon name="comment" />
        </span>{/if}
      <div class="grow">
        <a class="title plain" href={addressOf(post)}>{post.title}</a>
        {#if post.unopened}
          <span class="unopened" role="img" aria-label={t('board:unopened')} title={t('board:unopened')}
          ></span>
        {:else if post.first_unread_id}<span class="badge accent">{t('board:new_replies')}</span>{/if}
        <div class="meta">
          {#if post.pinned}<span class="nowrap accent"><Icon name="pin" /> {t('board:pinned')}</span>{/if}
          {#if post.hidden}<span class="badge red">{t('site:hidden')}</span>{/if}
          {#if post.confidential}<span class="badge amber">{t('site:confidential')}</span>{/if}
          {#if post.fixed_in}<FixedIn name={post.fixed_in} />
          {:else if post.status !== 'open' && isTracked(post)}<StatusBadge status={post.status} />{/if}
          {#if post.priority && isToDo(post)}
            <span class="badge {priorities[post.priority]}">
              {t('board:priority', { name: t(`site:priority.${post.priority}`) })}
            </span>
          {/if}
          {#if post.needs_info}<span class="badge amber">{t('site:needs_info')}</span>{/if}
          <SpaceLabel slug={post.space} />
          <KindLabel kind={post.kind} />
          <Author author={post.author} agent={post.via_agent} />
          <Time value={post.last_activity_at} />
          {#if post.milestone && !post.fixed_in}
            <span>
              <Icon name="flag" /><span class="visually-hidden">{t('board:milestone')}</span>
              {post.milestone}
            </span>
          {/if}
          {#if post.assignee && isToDo(post)}<span>{t('board:assignee', { name: post.assignee })}</span>{/if}
          {#each post.tags as tag (tag)}<Tag name={tag} />{/each}
        </div>
      </div>
      <span class={['comments', { green: post.answered }]}>
        <Icon name={post.answered ? 'check-circle' : 'comment'} />
        <span class="visually-hidden">{t(post.answered ? 'board:answered' : 'board:comments')}</span>
        {formatNumber(post.comment_count)}
      </span>
    </li>
  {/each}
</ul>

<style>
  li {
    position: relative;
    display: flex;
    align-items: center;
    gap: clamp(var(--space-3), 2vw, var(--space-4));
    padding-block: 0.625rem;
    padding-inline-start: var(--space-3);
  }
  li:has(:checked) {
    background: var(--sunken);
  }
  .select {
    display: grid;
    place-items: center;
    min-width: 1.5rem;
    min-height: 2.5rem;
    margin-inline: calc(-1 * var(--space-1)) calc(-1 * var(--space-2));
    cursor: pointer;
  }
  .untracked {
    border-color: transparent;
    background: none;
    color: var(--text-muted);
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
  .comments {
    min-width: 2.25rem;
    color: var(--tone, var(--text-muted));
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .unopened {
    display: inline-block;
    width: 0.4375rem;
    height: 0.4375rem;
    border-radius: 50%;
    background: var(--accent-text);
    vertical-align: 0.12em;
  }
  @media (max-width: 40rem) {
    li {
      align-items: flex-start;
      padding: var(--space-3);
    }
    .title {
      line-height: 1.35;
    }
    .comments {
      position: absolute;
      right: var(--space-3);
      bottom: var(--space-3);
      text-align: end;
    }
    .meta {
      column-gap: 0.625rem;
      margin-top: var(--space-1);
      padding-inline-end: 2.5rem;
    }
    .meta :global(.tag) {
      display: none;
    }
  }
</style>
