<script lang="ts">
  import { t } from '$lib/i18n';
  import SideNav from '$lib/ui/SideNav.svelte';
  import type { NavItem } from '$lib/ui/types';
  import type { LayoutProps } from './$types';

  let { data, children }: LayoutProps = $props();

  const { organization, collection } = $derived(data);
  const home = $derived(`/orgs/${organization.slug}/collections/${collection.slug}`);
  const forOwners: NavItem[] = $derived([
    { href: `${home}/usage`, label: t('orgs-collections:usage'), icon: 'chart' },
    { href: `${home}/settings`, label: t('orgs-collections:manage'), icon: 'settings' },
  ]);
  const items: NavItem[] = $derived([
    { href: home, label: t('orgs-collections:contents'), icon: 'list' },
    { href: `${home}/connect`, label: t('orgs-collections:connect'), icon: 'plug' },
    ...(organization.manages ? forOwners : []),
  ]);
</script>

<SideNav title={collection.slug} {items}>{@render children()}</SideNav>
