<script lang="ts">
  import ReceivedMail from '$lib/delivery/ReceivedMail.svelte';
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page title={t('mail:received')} description={t('mail:received_lead')} width="text" noindex>
  <ReceivedMail mails={data.mails} />
</Page>
