<script lang="ts">
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page
  title={t('site:nav.sign_out')}
  description={t('sign-in:signed_in_as', { name: data.name })}
  width="narrow"
  noindex
>
  <Form submit={t('site:nav.sign_out')} action="/logout" native />
</Page>
