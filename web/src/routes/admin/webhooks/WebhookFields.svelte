<script lang="ts">
  import Choices from '$lib/forms/Choices.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';

  let { offered, url, events }: { offered: string[]; url?: string; events: string[] } = $props();

  const options = $derived(
    offered.map((value) => ({ value, label: `${t(`admin:event.${value}`)} · ${value}` })),
  );
</script>

<Field name="url" type="url" label={t('admin:webhooks.url')} placeholder="https://" value={url} required />
<Choices name="events" label={t('admin:webhooks.events')} {options} value={events} />
