<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import MoreMenu from '$lib/staff/moderation/MoreMenu.svelte';
  import { here, withAction } from '$lib/query';
  import { isStaff } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import type { Commented, ThreadComment } from './types';

  let { post, comment }: { post: Commented; comment: ThreadComment } = $props();

  // Only its author is sent a comment's source.
  const own = $derived(comment.body !== undefined);
  const editable = $derived(own && post.open && !comment.hidden);
  const accepted = $derived(comment.id === post.accepted_comment_id);
  const mayAccept = $derived(post.open && !comment.hidden && (isStaff() || post.own));
  const place = $derived(`#comment-${comment.id}`);
</script>

<div class="cluster">
  <ActionButton
    action={withAction('like') + place}
    values={{ comment_id: comment.id, liked: !comment.liked }}
    class="button quiet small"
    aria-pressed={comment.liked}
  >
    <Icon name="heart" /><span class="visually-hidden">{t('thread:like')}</span>{comment.like_count || ''}
  </ActionButton>
  {#if post.open}
    <a class="button quiet small" href="{here({ reply: comment.id, edit: null })}#comment-body" data-in-place>
      {t('thread:reply')}
    </a>
  {/if}
  {#if editable}<a
      class="button quiet small"
      href="{here({ edit: comment.id, reply: null })}#edited-body"
      data-in-place
    >
      {t('site:edit')}
    </a>{/if}
  {#if mayAccept}
    <ActionButton
      action={withAction('accept') + place}
      values={{ comment_id: accepted ? '' : comment.id }}
      class="button quiet small"
    >
      {t(accepted ? 'thread:unaccept' : 'thread:accept')}
    </ActionButton>
  {/if}
  <MoreMenu of={comment} place={{ post_id: post.id, comment_id: comment.id }} {own} />
</div>

<style>
  .cluster {
    gap: 2px;
    margin: 0 calc(-1 * var(--space-2)) calc(-1 * var(--space-1));
  }
</style>
