<script lang="ts">
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { crumbsTo } from '$lib/knowledge/orgs/addresses';
  import DocumentEditor from '$lib/knowledge/orgs/DocumentEditor.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';

  let { data, form }: PageProps = $props();

  const { organization, document, from } = $derived(data);
  const { path, title } = $derived(document);
</script>

<Page
  title={t('orgs-documents:editing', { title })}
  crumbs={crumbsTo(organization.slug, path, t('orgs:nav.documents'))}
  width="text"
  noindex
>
  {#if from}<Notice kind="info">{t('orgs-documents:from_version', { version: from })}</Notice>{/if}
  {#key `${path} ${from}`}<DocumentEditor
      outcome={form}
      {organization}
      base={document}
      earlier={data.earlier}
    />{/key}
  {#if organization.manages}
    <Section title={t('orgs-documents:arrange')} card>
      <div class="cluster tools">
        <Confirm
          action="?/move"
          class="button"
          danger={false}
          label={t('orgs-documents:move')}
          question={t('orgs-documents:move_question')}
        >
          <Field name="to" label={t('orgs-documents:new_path')} value={path} required />
        </Confirm>
        <Confirm
          action="?/delete"
          class="button"
          label={t('site:delete')}
          question={t('orgs-documents:delete_question', { title })}
        />
      </div>
    </Section>
  {/if}
</Page>

<style>
  .tools {
    align-items: start;
  }
</style>
