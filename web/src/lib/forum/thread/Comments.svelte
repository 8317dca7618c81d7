<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import { shell } from '$lib/shell/data';
  import Kept from '$lib/ui/Kept.svelte';
  import Comment from './Comment.svelte';
  import { badgesOf, entriesOf } from './entries';
  import Happenings from './Happenings.svelte';
  import Note from './Note.svelte';
  import type { Commented, Thread } from './types';
  import Writing from './Writing.svelte';

  let { thread }: { thread: Thread } = $props();

  const { post, comments, last_read_id } = $derived(thread);
  const commented: Commented = $derived({
    id: post.id,
    open: post.open,
    accepted_comment_id: post.accepted_comment_id,
    author_id: post.author?.id,
    own: post.author?.id === shell().viewer?.id,
  });
  const edited = $derived(Number(page.url.searchParams.get('edit')));
  const entries = $derived(entriesOf(thread));
  const firstUnread = $derived(
    last_read_id === null ? undefined : comments.find(({ id }) => id > last_read_id),
  );
  const lastId = $derived(comments.at(-1)?.id ?? 0);
  const pageAt = (query: string): string => `/posts/${post.id}${query}#comments`;
</script>

<section
  id="comments"
  class="stack"
  data-live="/api/v1/posts/{post.id}/live"
  data-last={thread.has_later ? undefined : lastId}
  data-read={last_read_id ?? lastId}
>
  <h2 aria-live="polite">
    {t(post.comment_count ? 'thread:comments' : 'thread:no_comments', { count: post.comment_count })}
  </h2>
  {#if thread.has_earlier}
    <div class="cluster">
      <a class="button quiet" href={pageAt('')}>{t('thread:first')}</a>
      <a class="button" rel="prev" href={pageAt(comments[0] ? `?before=${comments[0].id}` : '?last=true')}>
        {t('thread:earlier')}
      </a>
    </div>
  {/if}
  {#if entries.length > 0}
    <div class="card rows">
      {#each entries as entry (entry.key)}
        {#if 'comment' in entry}
          {const { comment } = $derived(entry)}
          {const props = $derived({ post: commented, comment, badges: badgesOf(thread, comment) })}
          {#if comment === firstUnread}<p class="unread">{t('thread:unread')}</p>{/if}
          {#if comment.body !== undefined && comment.id === edited}
            <Comment {...props}><Writing {thread} editing={comment} /></Comment>
          {:else if comment.polls}
            <!-- A poll is an island. -->
            <Comment {...props} />
          {:else}
            <Kept of={Comment} {props} time={comment.created_at} />
          {/if}
        {:else if 'happenings' in entry}
          <Happenings items={entry.happenings} />
        {:else}
          <Note note={entry.note} />
        {/if}
      {/each}
    </div>
  {/if}
  {#if thread.has_later}
    <div class="cluster">
      <a class="button" rel="next" href={pageAt(`?after=${comments.at(-1)?.id ?? ''}`)}>
        {t('thread:later')}
      </a>
      <a class="button quiet" href={pageAt('?last=true')}>{t('thread:latest')}</a>
    </div>
  {/if}
</section>

<style>
  section {
    gap: var(--space-3);
  }
  h2 {
    font-size: var(--text-read);
  }
  .unread {
    padding-block: 2px;
    background: var(--accent-soft);
    color: var(--accent-text);
    font-size: var(--text-xs);
    font-weight: 600;
    text-align: center;
  }
  .unread:first-child {
    border-radius: var(--radius-lg) var(--radius-lg) 0 0;
  }
</style>
