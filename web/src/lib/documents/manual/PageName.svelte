<!-- What a link of the navigation says: a page's name, that of a closed group, or how many pages are left out. -->
<script lang="ts">
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import type { ManualSection } from './types';

  let { page }: { page: ManualSection['items'][number] } = $props();
</script>

{#if !page.stands_for}
  {page.label ?? page.title}
{:else if page.stands_for.kind === 'group'}
  <span class="grow">{page.label}</span><Icon name="chevron-right" />
{:else}
  <span class="muted small">{t('docs:more_pages', { count: page.stands_for.pages })}</span>
{/if}
