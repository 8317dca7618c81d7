<script lang="ts">
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page title={t('sign-in:outside_failed')} width="narrow" noindex>
  <Notice kind="error">{data.message}</Notice>
  <a class="button" href={data.shell.viewer ? '/account/security' : '/login'}>{t('sign-in:back')}</a>
</Page>
