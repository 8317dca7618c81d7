<script lang="ts">
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Choices from '$lib/forms/Choices.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { formatBounded } from '$lib/format';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';
  import Logos from './Logos.svelte';

  let { data }: PageProps = $props();

  const { settings } = $derived(data);
  const modes = $derived(
    data.modes.map((value) => ({
      value,
      label: t(`admin:site.${value}`),
      hint: t(`admin:site.${value}_hint`),
    })),
  );
  const parts = $derived(
    (['roadmap', 'manual', 'knowledge', 'workflows'] satisfies typeof settings.parts).map((value) => ({
      value,
      label: t(`admin:parts.${value}`),
      hint: t(`admin:parts.${value}_hint`),
    })),
  );
  const fileKinds = $derived(
    (['image', 'video', 'text', 'pdf', 'archive', 'office', 'dump'] satisfies typeof settings.file_kinds).map(
      (value) => ({
        value,
        label: t(`admin:files.${value}`),
        hint: t(`admin:files.${value}_hint`),
      }),
    ),
  );
</script>

<Page title={t('admin:site')} width="text" noindex>
  <Section title={t('admin:site.look')} card>
    <Form action="?/look" submit={t('site:save')}>
      <Field name="name" label={t('admin:site.name')} value={settings.name} maxlength={60} required />
      <Field
        name="description"
        label={t('admin:site.description')}
        hint={t('admin:site.description_hint')}
        value={settings.description}
        maxlength={300}
      />
      <Field
        name="accent"
        type="color"
        label={t('admin:site.colour')}
        hint={t('admin:site.colour_hint')}
        value={settings.accent}
      />
    </Form>
  </Section>

  <Logos {settings} />

  <Section title={t('admin:parts')} description={t('admin:parts.lead')} card>
    <Form action="?/parts" submit={t('site:save')}>
      <Choices name="parts" label={t('admin:parts.shown')} options={parts} value={settings.parts} />
    </Form>
  </Section>

  <Section title={t('admin:site.entry')} card>
    {#if settings.members_only && settings.registration === 'open'}
      <Notice kind="warning">{t('admin:site.gate_open')}</Notice>
    {/if}
    <Form action="?/entry" submit={t('site:save')}>
      <Choices
        name="registration"
        label={t('admin:site.registration')}
        options={modes}
        value={settings.registration}
      />
      <fieldset class="field">
        <legend>{t('admin:site.guards')}</legend>
        <Checkbox
          name="members_only"
          label={t('admin:site.members_only')}
          hint={t('admin:site.members_only_hint')}
          checked={settings.members_only}
        />
        <Checkbox
          name="hold_first_posts"
          label={t('admin:site.hold')}
          hint={t('admin:site.hold_hint')}
          checked={settings.hold_first_posts}
        />
        <Checkbox
          name="staff_two_step"
          label={t('admin:site.two_step')}
          hint={t('admin:site.two_step_hint')}
          checked={settings.staff_two_step}
        />
        {#if settings.members_without_provider !== null}
          <Checkbox
            name="provider_only"
            label={t('admin:site.provider_only')}
            hint={t('admin:site.provider_only_hint', {
              number: formatBounded(settings.members_without_provider),
            })}
            checked={settings.provider_only}
          />
        {/if}
      </fieldset>
    </Form>
  </Section>

  <Section title={t('admin:files')} card>
    <Form action="?/files" submit={t('site:save')}>
      <Choices
        name="file_kinds"
        label={t('admin:files.kinds')}
        options={fileKinds}
        value={settings.file_kinds}
      />
    </Form>
  </Section>
</Page>
