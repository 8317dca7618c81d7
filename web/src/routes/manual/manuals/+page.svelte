<script lang="ts">
  import { manualLink } from '$lib/documents/manual/addresses';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const spaces = $derived([
    { value: 'none', label: t('docs-editor:manuals.no_space') },
    ...data.spaces.map(({ slug, name }) => ({ value: slug, label: name })),
  ]);
  const hasSpaces = $derived(data.spaces.length > 1);
</script>

<Page
  title={t('docs:manuals')}
  description={t('docs-editor:manuals.lead')}
  crumbs={[{ href: '/docs', label: t('site:nav.manual') }]}
  width="text"
  noindex
>
  {#each data.items as { key: manual, title, space, current_release, releases } (manual)}
    <Section
      {title}
      description={manual === 'main' ? '/docs/' : `/docs/${manual}/`}
      id="manual-{manual}"
      card
    >
      <Form action="?/update" key={manual} values={{ manual }} submit={t('site:save')}>
        <div class="grid">
          <Field name="title" label={t('docs-editor:title')} value={title} maxlength={100} required />
          <Field
            name="current_release"
            label={t('docs-editor:manuals.current_release')}
            value={current_release}
            maxlength={50}
          />
          {#if manual !== 'main' && (hasSpaces || space)}
            <Field
              name="space"
              label={t('docs-editor:manuals.space')}
              options={spaces}
              value={space ?? 'none'}
            />
          {/if}
        </div>
      </Form>
      <hr />
      {#each releases.filter(({ state }) => state !== 'current') as { name: release } (release)}
        <div class="spread">
          <a href={manualLink(manual, release)}>{release}</a>
          <Confirm
            action="?/removeRelease"
            values={{ manual, release }}
            label={t('site:delete')}
            question={t('docs-editor:manuals.delete_release_question', { name: release })}
          />
        </div>
      {/each}
      <Confirm
        action="?/freeze"
        values={{ manual }}
        danger={false}
        label={t('docs-editor:manuals.freeze')}
        question={t('docs-editor:manuals.freeze_question')}
      >
        <Field
          name="name"
          label={t('docs-editor:manuals.release_name')}
          placeholder="v2.1"
          maxlength={50}
          required
        />
      </Confirm>
      {#if manual !== 'main'}
        <Confirm
          action="?/remove"
          values={{ manual }}
          label={t('docs-editor:manuals.delete')}
          question={t('docs-editor:manuals.delete_question', { title })}
        />
      {/if}
    </Section>
  {/each}

  <Section title={t('docs-editor:manuals.new')} card>
    <Form action="?/create" submit={t('docs-editor:manuals.add')} reset>
      <div class="grid">
        <Field name="title" label={t('docs-editor:title')} maxlength={100} required />
        <Field
          name="key"
          label={t('docs-editor:manuals.key')}
          hint={t('docs-editor:manuals.key_hint')}
          maxlength={50}
          required
        />
        {#if hasSpaces}<Field name="space" label={t('docs-editor:manuals.space')} options={spaces} />{/if}
      </div>
    </Form>
  </Section>
</Page>
