<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { title, body, slug, locale, url } = $derived(data.doc);
</script>

<Page
  title={t('review:suggest')}
  description={t('review:suggest_lead')}
  crumbs={[{ href: url, label: title }]}
  width="text"
  noindex
>
  <Form values={{ locale }} draft="suggest:{locale}/{slug}" submit={t('review:suggest_send')}>
    <Field name="title" label={t('review:page_title')} value={title} lang={locale} required />
    <Field
      name="body"
      label={t('review:page_body')}
      value={body}
      lang={locale}
      rows={20}
      class="mono"
      required
    />
    <Field name="note" label={t('review:reason')} hint={t('review:reason_hint')} />
  </Form>
</Page>
