<script lang="ts">
  import { t } from '$lib/i18n';
  import Time from '$lib/ui/Time.svelte';

  let { at }: { at: string | null } = $props();
</script>

<span>
  {#if at}{t('account:last_used')} <Time value={at} />{:else}{t('account:never_used')}{/if}
</span>
