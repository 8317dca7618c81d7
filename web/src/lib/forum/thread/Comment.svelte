<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '$lib/i18n';
  import { commentLink } from '$lib/forum/posts/links';
  import Icon from '$lib/ui/Icon.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import { shell } from '$lib/shell/data';
  import Byline from './Byline.svelte';
  import CommentTools from './CommentTools.svelte';
  import Polls from './Polls.svelte';
  import type { Commented, ThreadComment } from './types';

  interface Props {
    post: Commented;
    comment: ThreadComment;
    badges?: string[];
    /** Stands in place of its text, while it is edited. */
    children?: Snippet;
  }

  let { post, comment, badges, children }: Props = $props();

  const { viewer } = $derived(shell());
</script>

<article id="comment-{comment.id}">
  <Byline of={comment} {badges} href={commentLink(post.id, comment.id)}>
    {#if comment.author && comment.author.id === post.author_id}<span class="tag">
        {t('thread:author')}
      </span>{/if}
    {#if comment.id === post.accepted_comment_id}<span class="badge green">
        <Icon name="check" />{t('thread:answer')}
      </span>{/if}
    {#if !viewer && comment.like_count > 0}
      <span>
        <Icon name="heart" /> <span class="visually-hidden">{t('thread:likes')}</span>{comment.like_count}
      </span>
    {/if}
  </Byline>
  <div class="stack tight">
    {#if comment.parent}
      <a class="quote plain truncate" href={commentLink(post.id, comment.parent.id)}>
        <Icon name="reply" />
        <strong>
          {comment.parent.author?.name ?? comment.parent.author?.username ?? t('site:former_member')}
        </strong>
        {comment.parent.opening}
      </a>
    {/if}
    {#if children}
      {@render children()}
    {:else}
      <Prose html={comment.html} compact />
      {#if comment.polls}<Polls {post} of={comment} />{/if}
      {#if viewer}<CommentTools {post} {comment} />{/if}
    {/if}
  </div>
</article>

<style>
  article {
    padding: var(--space-4) clamp(var(--space-4), 2vw, 1.25rem);
    scroll-margin-top: var(--space-6);
  }
  article:target {
    box-shadow: inset 3px 0 var(--accent);
  }
  .stack {
    margin-top: 0.375rem;
  }
  .quote {
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
    color: var(--text-muted);
    font-size: var(--text-sm);
  }
  @media (min-width: 40rem) {
    .stack {
      margin-inline-start: 2.25rem;
    }
  }
</style>
