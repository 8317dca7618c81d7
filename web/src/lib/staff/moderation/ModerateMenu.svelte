<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import { statuses, statusNames } from '$lib/forum/posts/labels';
  import { withAction } from '$lib/query';
  import type { ThreadPost } from '$lib/forum/thread/types';
  import Icon from '$lib/ui/Icon.svelte';
  import type { IconName } from '$lib/ui/icons';
  import Menu from '$lib/ui/Menu.svelte';
  import { hasSpaces, isTracked } from '$lib/forum/spaces/spaces';

  let { post }: { post: ThreadPost } = $props();

  const offered = $derived(
    post.duplicate_of || !isTracked(post) ? [] : statusNames.filter((name) => name !== 'duplicate'),
  );
</script>

{#snippet change(values: Record<string, string | boolean>, icon: IconName, label: string, current = false)}
  <ActionButton
    action={withAction('moderate')}
    values={{ post_id: post.id, ...values }}
    class="menu-item"
    aria-current={current || undefined}
  >
    <Icon name={icon} />{t(label)}
  </ActionButton>
{/snippet}

<Menu label={t('post-tools:moderate')}>
  {#each offered as status (status)}
    {@render change({ status }, statuses[status].icon, `site:status.${status}`, status === post.status)}
  {/each}
  {#if offered.length > 0}<hr />{/if}
  {@render change({ pinned: !post.pinned }, 'pin', post.pinned ? 'post-tools:unpin' : 'post-tools:pin')}
  {@render change({ locked: !post.locked }, 'lock', post.locked ? 'post-tools:unlock' : 'post-tools:lock')}
  <a class="menu-item" href="/posts/{post.id}/moderate"><Icon name="tag" />{t('post-tools:classify')}</a>
  {#if hasSpaces()}<a class="menu-item" href="/posts/{post.id}/moderate#space">
      <Icon name="folder" />{t('post-tools:move')}
    </a>{/if}
  {#if post.confidential}<a class="menu-item" href="/posts/{post.id}/moderate#participants">
      <Icon name="users" />{t('post-tools:participants')}
    </a>{/if}
  <a class="menu-item" href="/posts/{post.id}/moderate#merge">
    <Icon name="merge" />{t(post.duplicate_of ? 'post-tools:unmerge' : 'post-tools:merge')}
  </a>
  <a class="menu-item" href="/posts/{post.id}/moderate#audience">
    <Icon name={post.confidential ? 'eye' : 'eye-off'} />{t(
      post.confidential ? 'post-tools:disclose' : 'post-tools:conceal',
    )}
  </a>
  <a class="menu-item" href="/moderation/audit?post_id={post.id}">
    <Icon name="list" />{t('post-tools:audit')}
  </a>
</Menu>
