<script lang="ts">
  import Choices from '$lib/forms/Choices.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { readersOf } from '$lib/forum/spaces/readers';
  import { spaceOptions } from '$lib/forum/spaces/spaces';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';
  import SpaceRows from './SpaceRows.svelte';
  import Tracking from './Tracking.svelte';

  let { data }: PageProps = $props();

  const parents = $derived(spaceOptions(data.spaces.filter(({ parent }) => !parent)));
  const groups = $derived(data.groups.map(({ slug, name }) => ({ value: slug, label: name })));
</script>

<Page title={t('admin:spaces')} description={t('spaces-admin:spaces_lead')} width="text" noindex>
  {#snippet actions()}
    <a class="button" href="/admin/spaces/view"><Icon name="eye" />{t('spaces-admin:view_as')}</a>
  {/snippet}
  <SpaceRows spaces={data.spaces}>
    {#snippet facts(space)}
      <span>/s/{space.slug}</span>
      <span>{t(space.tracking ? 'spaces-admin:is_tracker' : 'spaces-admin:is_conversation')}</span>
      <span>{t('site:readers', { names: readersOf(space) })}</span>
    {/snippet}
  </SpaceRows>
  <Section title={t('spaces-admin:new_space')} card>
    <Form submit={t('spaces-admin:make_space')}>
      <div class="grid">
        <Field name="name" label={t('spaces-admin:name')} maxlength={100} autocomplete="off" required />
        <Field
          name="slug"
          label={t('spaces-admin:slug')}
          hint={t('spaces-admin:space_slug_hint')}
          maxlength={50}
          autocapitalize="off"
          required
        />
      </div>
      <Field
        name="parent"
        label={t('spaces-admin:parent')}
        options={[{ value: '', label: t('site:space.none') }, ...parents]}
      />
      <Choices name="readers" label={t('spaces-admin:readers')} options={groups} value={[]} />
      <p class="hint">{t('spaces-admin:readers_hint')}</p>
      <Tracking checked />
    </Form>
  </Section>
</Page>
