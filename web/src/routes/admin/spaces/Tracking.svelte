<script lang="ts">
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import { t } from '$lib/i18n';

  let { checked }: { checked: boolean } = $props();
</script>

<Checkbox
  name="tracking"
  label={t('spaces-admin:tracking')}
  hint={t('spaces-admin:tracking_hint')}
  {checked}
/>
