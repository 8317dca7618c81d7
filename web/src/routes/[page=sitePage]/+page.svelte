<script lang="ts">
  import { formatDate } from '$lib/format';
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page title={data.title ?? t(`site:page.${data.name}`)} width="text">
  <Prose html={data.html} lang={data.locale} />
  <p class="meta">{t('site:page.changed', { date: formatDate(data.updated_at) })}</p>
</Page>
