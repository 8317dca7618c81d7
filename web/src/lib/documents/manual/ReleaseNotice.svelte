<script lang="ts">
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import { manualLink, pageLink } from './addresses';
  import type { Switches } from './types';

  let { switches }: { switches: Switches } = $props();

  const shown = $derived(switches.releases.find(({ name }) => name === switches.release));
  const current = $derived(switches.releases.find(({ state }) => state === 'current'));
</script>

{#if shown && shown.state !== 'current'}
  <Notice kind="warning">
    {t(`docs:release.is_${shown.state}`, { name: shown.name })}
    {#if current?.slug}
      <a href={pageLink(current.slug)}>{t('docs:release.same_page')}</a>
    {:else}
      <a href={manualLink(switches.manual)}>{t('docs:release.go_current')}</a>
    {/if}
  </Notice>
{/if}
