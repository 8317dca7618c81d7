<!-- The count of supporters. For a member it is also the button. -->
<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import { shell } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import { spaceNamed } from '$lib/forum/spaces/spaces';
  import type { BoardRow } from '$backend/features/forum/board/index';

  let { post }: { post: BoardRow } = $props();
</script>

{#if shell().viewer && !post.hidden && spaceNamed(post.space)?.can_reply !== false}
  <ActionButton
    action={withAction('support')}
    values={{ post_id: post.id, supported: !post.supported }}
    class="button votes"
    aria-pressed={post.supported}
    aria-label={t('board:support_post', { title: post.title, votes: post.support_count })}
  >
    <Icon name="chevron-up" />{post.support_count || ''}
  </ActionButton>
{:else}
  <span class="votes" data-count={post.support_count}>
    <Icon name="chevron-up" /><span class="visually-hidden">{t('board:supporters')}</span>{post.support_count}
  </span>
{/if}
