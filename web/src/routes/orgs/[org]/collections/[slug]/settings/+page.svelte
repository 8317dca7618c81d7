<script lang="ts">
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { slug, name, description, core_budget } = $derived(data.collection);
</script>

<Page title={t('orgs-collections:manage_title', { name })} width="text" noindex>
  <div class="card">
    <Form action="?/save" submit={t('site:save')}>
      <Field
        name="name"
        label={t('orgs:name')}
        hint={t('orgs:slug_stays', { slug })}
        value={name}
        maxlength={100}
        required
      />
      <Field
        name="description"
        label={t('orgs-collections:description')}
        hint={t('orgs-collections:description_hint')}
        value={description}
      />
      <Field
        name="core_budget"
        type="number"
        label={t('orgs-collections:budget_kib')}
        hint={t('orgs-collections:budget_kib_hint')}
        value={core_budget / 1024}
        min={0}
        step="any"
        required
      />
    </Form>
  </div>
  <Section title={t('orgs-collections:export')} description={t('orgs-collections:export_hint')} card>
    <p>
      <a
        class="button"
        href="/api/v1/organizations/{data.organization.slug}/collections/{slug}/export"
        download
      >
        <Icon name="download" />{t('orgs-collections:download')}
      </a>
    </p>
  </Section>
  <Section title={t('orgs-collections:delete')} description={t('orgs-collections:delete_hint')} card>
    <Confirm
      action="?/delete"
      class="button"
      label={t('site:delete')}
      confirm={t('orgs-collections:delete')}
      question={t('orgs-collections:delete_question', { name })}
    />
  </Section>
</Page>
