<script lang="ts">
  import { t } from '$lib/i18n';
  import Avatar from '$lib/ui/Avatar.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Menu from '$lib/ui/Menu.svelte';
  import type { NavItem } from '$lib/ui/types';
  import { isAdmin, isStaff, shell, type Viewer } from './data';

  let { viewer }: { viewer: Viewer } = $props();

  const { unread } = $derived(shell());
  const items = $derived(
    (
      [
        { href: `/u/${viewer.username}`, label: t('site:nav.profile'), icon: 'user' },
        { href: '/account', label: t('site:nav.account'), icon: 'settings' },
        isStaff() && { href: '/moderation', label: t('site:nav.moderation'), icon: 'shield' },
        isAdmin() && { href: '/admin', label: t('site:nav.admin'), icon: 'chart' },
      ] satisfies (NavItem | false)[]
    ).filter((item) => item !== false),
  );
</script>

<a
  class="button quiet square"
  href="/notifications"
  aria-label={unread ? t('site:nav.notifications_unread', { count: unread }) : t('site:nav.notifications')}
>
  <Icon name="bell" />
  {#if unread}<span class="unread" data-count={unread > 99 ? '99+' : unread}></span>{/if}
</a>
<Menu label={t('site:nav.menu_of', { name: viewer.username })} class="quiet square">
  {#snippet trigger()}<Avatar name={viewer.username} />{/snippet}
  <p class="name strong truncate">{viewer.username}</p>
  <hr />
  {#each items as { href, label, icon } (href)}
    <a class="menu-item" {href}><Icon name={icon} />{label}</a>
  {/each}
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
    left: 52%;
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
