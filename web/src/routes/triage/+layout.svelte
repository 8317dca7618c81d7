<script lang="ts">
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import type { LayoutProps } from './$types';

  let { data, children }: LayoutProps = $props();

  const items = $derived([
    { href: '/triage', label: t('triage:inbox'), count: data.counts.inbox },
    { href: '/triage/suggestions', label: t('triage:suggestions'), count: data.counts.suggestions },
    { href: '/triage?needs_info=true', label: t('triage:waiting'), count: data.counts.waiting },
    { href: '/triage/gaps', label: t('triage:gaps') },
    { href: '/triage/replies', label: t('triage:replies') },
  ]);
</script>

<Page title={t('site:nav.triage')} noindex>
  {#snippet actions()}<a href="/docs/manage/triage">{t('triage:guide')}</a>{/snippet}
  <Tabs label={t('site:nav.triage')} {items} />
  {@render children()}
</Page>
