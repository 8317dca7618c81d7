<script lang="ts">
  import { t } from '$lib/i18n';

  let { state: given, tried = false }: { state: string; tried?: boolean } = $props();

  const shown = $derived(given === 'pending' && tried ? 'failing' : given);

  const tones: Record<string, string> = {
    pending: 'amber',
    delivered: 'green',
    failing: 'red',
    failed: 'red',
  };
</script>

<span class="badge {tones[shown] ?? 'gray'}">{t(`admin:webhooks.${shown}`)}</span>
