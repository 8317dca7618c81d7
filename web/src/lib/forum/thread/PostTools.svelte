<script lang="ts">
  import { t } from '$lib/i18n';
  import ModerateMenu from '$lib/staff/moderation/ModerateMenu.svelte';
  import MoreMenu from '$lib/staff/moderation/MoreMenu.svelte';
  import { isStaff, shell } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import type { ThreadPost } from './types';

  let { post }: { post: ThreadPost } = $props();

  const own = $derived(post.author?.id === shell().viewer?.id);
</script>

{#if post.open && !post.hidden && own}
  <a class="button quiet small" href="/posts/{post.id}/edit"><Icon name="edit" />{t('site:edit')}</a>
{/if}
{#if isStaff()}<ModerateMenu {post} />{/if}
<MoreMenu of={post} place={{ post_id: post.id, comment_id: null }} {own} />
