<script lang="ts">
  import { t } from '$lib/i18n';

  let { state }: { state: string } = $props();

  const tones: Record<string, string> = { pending: 'amber', delivered: 'green', failed: 'red' };
</script>

<span class="badge {tones[state] ?? 'gray'}">{t(`admin:webhooks.${state}`)}</span>
