<script lang="ts">
  import { following } from '$lib/forms/following.svelte';
  import { t } from '$lib/i18n';

  let { org, query = '' }: { org: string; query?: string } = $props();

  const typed = following(() => query);
  const label = $derived(t('orgs-documents:search'));
</script>

<form role="search" aria-label={label} action="/orgs/{org}/search">
  <input type="search" name="q" bind:value={typed.value} aria-label={label} placeholder={label} required />
</form>
