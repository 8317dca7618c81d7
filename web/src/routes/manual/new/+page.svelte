<script lang="ts">
  import { t } from '$lib/i18n';
  import PageEditor from '$lib/documents/manual/PageEditor.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data, form }: PageProps = $props();
</script>

<Page title={t('docs:new_page')} crumbs={[{ href: '/docs', label: t('site:nav.manual') }]} noindex>
  <PageEditor sections={data.sections} languages={data.languages} outcome={form} />
</Page>
