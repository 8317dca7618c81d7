<script lang="ts">
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
</script>

<Page title={t('attachments:title')} width="narrow" noindex />
