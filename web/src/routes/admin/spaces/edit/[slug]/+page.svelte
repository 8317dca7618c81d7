<script lang="ts">
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Choices from '$lib/forms/Choices.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { kindNames } from '$lib/forum/posts/labels';
  import Publish from '$lib/forum/spaces/Publish.svelte';
  import { spaceLink, spaceOptions } from '$lib/forum/spaces/spaces';
  import { t } from '$lib/i18n';
  import { languageName } from '$lib/i18n/names';
  import Page from '$lib/ui/Page.svelte';
  import Tracking from '../../Tracking.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { space } = $derived(data);
  const others = $derived(data.spaces.filter(({ slug }) => slug !== space.slug));
  const none = $derived({ value: '', label: t('site:space.none') });
  const groups = $derived(data.groups.map(({ slug, name }) => ({ value: slug, label: name })));
  const colours = $derived(data.colours.map((value) => ({ value, label: t(`admin:tags.colour.${value}`) })));
</script>

<Page title={space.name} crumbs={[{ href: '/admin/spaces', label: t('admin:spaces') }]} width="text" noindex>
  {#snippet actions()}<a class="button" href={spaceLink(space.slug)}>{t('spaces-admin:open')}</a>{/snippet}
  <Form action="?/save" submit={t('site:save')} class="card stack">
    <div class="grid">
      <Field
        name="name"
        label={t('spaces-admin:name')}
        value={space.untranslated?.name}
        maxlength={100}
        required
      />
      <Field
        name="new_slug"
        label={t('spaces-admin:slug')}
        hint={t('spaces-admin:former_slug_hint')}
        value={space.slug}
        maxlength={50}
        required
      />
    </div>
    <Field
      name="description"
      label={t('spaces-admin:description')}
      value={space.untranslated?.description}
      maxlength={500}
    />
    <div class="grid thirds">
      <Field
        name="parent"
        label={t('spaces-admin:parent')}
        options={[none, ...spaceOptions(others.filter(({ parent }) => !parent))]}
        value={space.parent}
      />
      <Field name="colour" label={t('admin:tags.colour')} options={colours} value={space.colour} />
      <Field
        name="position"
        type="number"
        label={t('spaces-admin:position')}
        value={space.position}
        required
      />
    </div>
    <hr />
    <div class="grid thirds">
      <Choices name="readers" label={t('spaces-admin:readers')} options={groups} value={space.readers} />
      {#each ['writers', 'repliers'] as const as name (name)}
        <Choices
          {name}
          label={t(`spaces-admin:${name}`)}
          options={groups.filter(({ value }) => value !== 'everyone' || space[name].includes(value))}
          value={space[name]}
        />
      {/each}
    </div>
    <p class="hint">{t('spaces-admin:readers_hint')}</p>
    <hr />
    <div class="grid">
      <Choices
        name="kinds"
        label={t('spaces-admin:kinds')}
        options={kindNames.map((value) => ({ value, label: t(`site:kind.${value}`) }))}
        value={space.kinds}
      />
      <div class="stack">
        <Tracking checked={space.tracking} />
        <Checkbox
          name="confidential"
          label={t('spaces-admin:confidential')}
          hint={t('spaces-admin:confidential_hint')}
          checked={space.confidential}
        />
      </div>
    </div>
    <details>
      <summary>{t('spaces-admin:translations')}</summary>
      {#each Object.entries(space.translations ?? {}) as [locale, { name, description }] (locale)}
        {const language = $derived(languageName(locale))}
        <div class="grid">
          <Field
            name="name_{locale}"
            label={t('spaces-admin:name_in', { language })}
            value={name}
            maxlength={100}
          />
          <Field
            name="description_{locale}"
            label={t('spaces-admin:description_in', { language })}
            value={description}
            maxlength={500}
          />
        </div>
      {/each}
    </details>
    <Publish />
  </Form>
  {#if !space.default}
    <Confirm
      action="?/delete"
      label={t('spaces-admin:delete_space')}
      question={t('spaces-admin:delete_space_question')}
    >
      <Field
        name="move_to"
        label={t('spaces-admin:move_to')}
        options={[{ value: '', label: '' }, ...spaceOptions(others)]}
      />
      <Publish />
    </Confirm>
  {/if}
</Page>

<style>
  .grid {
    align-items: start;
  }
  .thirds {
    grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr));
  }
  summary {
    min-height: 1.5rem;
    cursor: pointer;
  }
  details .grid {
    margin-top: var(--space-3);
  }
</style>
