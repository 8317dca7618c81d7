<script lang="ts">
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import { page } from '$app/state';
  import type { NavItem } from '$lib/ui/types';
  import type { LayoutProps } from './$types';

  let { data, children }: LayoutProps = $props();

  const { slug, name, role, scopes, manages } = $derived(data.organization);
  const proposes = $derived(scopes.includes('write'));
  const section = $derived(page.url.pathname.split('/')[3] ?? '');

  const tab = (name: string, icon: NavItem['icon'], ...within: string[]): NavItem => ({
    href: `/orgs/${slug}/${name}`,
    label: t(`orgs:nav.${name}`),
    icon,
    current: [name, ...within].includes(section),
  });
  const items = $derived([
    tab('documents', 'file', 'edit', 'new', 'history', 'upload', 'search'),
    tab('collections', 'book'),
    ...(proposes ? [tab('reviews', 'check-circle'), tab('imports', 'upload')] : []),
    tab('people', 'users'),
    tab('tokens', 'key'),
    ...(manages ? [tab('settings', 'settings')] : []),
  ]);
</script>

<div class="stack organization">
  <div class="stack tight">
    <p class="cluster">
      <a class="plain muted" href="/orgs">{t('orgs:title')}</a>
      <span class="muted"><Icon name="chevron-right" /></span>
      <a class="plain strong truncate" href="/orgs/{slug}/documents">{name}</a>
      <span class="badge">{t(`orgs:role.${role}`)}</span>
    </p>
    <Tabs label={name} {items} />
  </div>
  {@render children()}
</div>

<style>
  .organization {
    gap: var(--space-5);
  }
</style>
