<script lang="ts">
  import { t } from '$lib/i18n';
  import SideNav from '$lib/ui/SideNav.svelte';
  import type { NavItem } from '$lib/ui/types';
  import type { LayoutProps } from './$types';

  let { children }: LayoutProps = $props();

  const items: NavItem[] = $derived([
    { href: '/admin', label: t('admin:overview'), icon: 'chart' },
    { href: '/admin/site', label: t('admin:site'), icon: 'settings' },
    { href: '/admin/pages', label: t('admin:pages'), icon: 'file' },
    { href: '/admin/links', label: t('admin:links'), icon: 'link' },
    { href: '/admin/members', label: t('admin:members'), icon: 'users' },
    { href: '/admin/groups', label: t('admin:groups'), icon: 'shield' },
    { href: '/admin/spaces', label: t('admin:spaces'), icon: 'folder' },
    { href: '/admin/invitations', label: t('admin:invitations'), icon: 'mail' },
    { href: '/admin/forms', label: t('admin:forms'), icon: 'list' },
    { href: '/admin/tags', label: t('admin:tags'), icon: 'tag' },
    { href: '/admin/mail', label: t('admin:mail'), icon: 'inbox' },
    { href: '/admin/webhooks', label: t('admin:webhooks'), icon: 'plug' },
    { href: '/admin/github', label: t('admin:github'), icon: 'merge' },
    { href: '/admin/help', label: t('admin:help'), icon: 'question' },
    { href: '/triage/gaps', label: t('admin:gaps'), icon: 'search' },
  ]);
</script>

<SideNav title={t('site:nav.admin')} {items}>{@render children()}</SideNav>
