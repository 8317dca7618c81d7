<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import Follow from '$lib/staff/moderation/Follow.svelte';
  import { isStaff } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import { spaceNamed } from '$lib/forum/spaces/spaces';
  import type { ThreadPost } from './types';

  let { post, following }: { post: ThreadPost; following: boolean } = $props();
</script>

{#if !post.deleted}<Follow post_id={post.id} {following} />{/if}
{#if isStaff() && post.accepted_comment_id && !post.hidden && !post.confidential && spaceNamed(post.space)?.open}
  <ActionButton action="/posts/{post.id}/manual-page" class="button small wide">
    <Icon name="book" />{t('thread:to_manual')}
  </ActionButton>
{/if}
