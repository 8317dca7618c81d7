<!-- What a member, or a moderator, can do with a post or a comment besides answering it. -->
<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import { isStaff } from '$lib/shell/data';
  import type { ThreadComment, ThreadPost } from '$lib/forum/thread/types';
  import Icon from '$lib/ui/Icon.svelte';
  import Menu from '$lib/ui/Menu.svelte';
  import { placeValues, toolLink, type Place } from './place';

  let { of, place, own }: { of: ThreadPost | ThreadComment; place: Place; own: boolean } = $props();

  const { author, hidden, held, edited_at } = $derived(of);
</script>

<Menu
  label={t(place.comment_id ? 'post-tools:more_comment' : 'post-tools:more_post')}
  icon="more"
  align={place.comment_id ? 'start' : 'end'}
>
  {#if !own}<a class="menu-item" href={toolLink(place, 'report')}>
      <Icon name="flag" />{t('post-tools:report')}
    </a>{/if}
  {#if edited_at && (own || isStaff())}
    <a class="menu-item" href={toolLink(place, 'history')}>
      <Icon name="history" />{t('post-tools:history')}
    </a>
  {/if}
  {#if isStaff()}
    {#if hidden}
      <ActionButton action={withAction('restore')} values={placeValues(place)} class="menu-item">
        <Icon name="check" />{t(held ? 'post-tools:approve' : 'post-tools:restore')}
      </ActionButton>
    {/if}
    {#if held || !hidden}
      <a class="menu-item" href={toolLink(place, 'hide')}>
        <Icon name="eye-off" />{t(held ? 'post-tools:reject' : 'post-tools:hide')}
      </a>
    {/if}
    <a
      class="menu-item"
      href="/moderation/members/{author?.id ??
        `author?post_id=${place.post_id}&comment_id=${place.comment_id ?? ''}`}"
    >
      <Icon name="user" />{t('post-tools:author')}
    </a>
  {/if}
  {#if own || isStaff()}
    <a class="menu-item danger" href={toolLink(place, 'delete')}><Icon name="trash" />{t('site:delete')}</a>
  {/if}
</Menu>
