<script lang="ts">
  import { t } from '$lib/i18n';
  import SideNav from '$lib/ui/SideNav.svelte';
  import type { NavItem } from '$lib/ui/types';
  import type { LayoutProps } from './$types';

  let { data, children }: LayoutProps = $props();

  const items: NavItem[] = $derived([
    {
      href: '/moderation',
      label: t('moderation:reports'),
      icon: 'flag',
      count: data.waiting.reports || undefined,
    },
    {
      href: '/moderation/held',
      label: t('moderation:held'),
      icon: 'clock',
      count: data.waiting.held || undefined,
    },
    ...(data.waiting.mail === null
      ? []
      : [
          {
            href: '/moderation/mail',
            label: t('moderation:mail'),
            icon: 'mail' as const,
            count: data.waiting.mail || undefined,
          },
        ]),
    { href: '/moderation/members', label: t('moderation:members'), icon: 'users' },
    { href: '/moderation/audit', label: t('moderation:audit'), icon: 'list' },
  ]);
</script>

<SideNav title={t('site:nav.moderation')} {items}>{@render children()}</SideNav>
