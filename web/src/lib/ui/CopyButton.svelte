<script lang="ts">
  import { copy } from '$lib/clipboard';
  import { t } from '$lib/i18n';

  let { text, label, source }: { text: string; label?: string; source?: Element } = $props();
</script>

<button
  type="button"
  class="button small needs-script"
  aria-live="polite"
  onclick={(event) => copy(text, event.currentTarget, source)}
>
  {label ?? t('site:copy')}
</button>
