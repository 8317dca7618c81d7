<script lang="ts">
  import { t } from '$lib/i18n';
  import Avatar from '$lib/ui/Avatar.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import type { IconName } from '$lib/ui/icons';
  import Menu from '$lib/ui/Menu.svelte';
  import { isAdmin, isStaff, shell, type Viewer } from './data';

  let { viewer }: { viewer: Viewer } = $props();

  const { unread } = $derived(shell());
</script>

{#snippet item(href: string, icon: IconName, name: string)}
  <a class="menu-item" {href}><Icon name={icon} />{t(`site:nav.${name}`)}</a>
{/snippet}

<a
  class="button quiet square"
  href="/notifications"
  aria-label={unread ? t('site:nav.notifications_unread', { count: unread }) : t('site:nav.notifications')}
>
  <Icon name="bell" />
  {#if unread}<span class="unread" data-count={unread > 99 ? '99+' : unread}></span>{/if}
</a>
<Menu label={t('site:nav.menu_of', { name: viewer.username })} class="quiet square">
  {#snippet trigger()}<Avatar of={viewer} />{/snippet}
  <p class="name strong truncate">{viewer.username}</p>
  <hr />
  {@render item(`/u/${encodeURIComponent(viewer.username)}`, 'user', 'profile')}
  {@render item('/account', 'settings', 'account')}
  {#if isStaff()}{@render item('/triage', 'inbox', 'triage')}{/if}
  {#if isStaff()}{@render item('/moderation', 'shield', 'moderation')}{/if}
  {#if isAdmin()}{@render item('/admin', 'chart', 'admin')}{/if}
  <hr />
  <form method="POST" action="/logout">
    <button class="menu-item"><Icon name="log-out" />{t('site:nav.sign_out')}</button>
  </form>
</Menu>

<style>
  a.square {
    position: relative;
  }
  .unread::after {
    content: attr(data-count);
    position: absolute;
    top: 0;
    inset-inline-start: 52%;
    min-width: 1rem;
    padding: 0 3px;
    border-radius: 1rem;
    background: var(--accent);
    color: var(--on-accent);
    font-size: 0.625rem;
    font-weight: 600;
    line-height: 1rem;
    text-align: center;
  }
  .name {
    padding: 0.375rem 0.625rem;
  }
</style>
