<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import Tabs from '$lib/ui/Tabs.svelte';
  import SpaceMenu from '$lib/forum/spaces/SpaceMenu.svelte';
  import { spaceIn } from '$lib/forum/spaces/spaces';

  const space = $derived(spaceIn(page.url));
  const query = $derived(space ? `?space=${encodeURIComponent(space)}` : '');
  const items = $derived([
    { href: `/roadmap${query}`, label: t('site:nav.roadmap') },
    { href: `/milestones${query}`, label: t('milestones:title') },
    { href: `/changelog${query}`, label: t('milestones:changelog') },
  ]);
</script>

<div class="plans">
  <Tabs label={t('milestones:plans')} {items} /><SpaceMenu trackers />
</div>

<style>
  .plans {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-4);
  }
  .plans > :global(.tabs) {
    flex: 1 1 auto;
  }
  .plans > :global(.menu) {
    margin-inline-start: auto;
  }
</style>
