<script lang="ts">
  import { untrack } from 'svelte';
  import Editor from '$lib/documents/Editor.svelte';
  import type { EditorOutcome } from '$lib/documents/types';
  import { Entry } from '$lib/forms/entry.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { documentLink, folderLink, parentOf } from './addresses';
  import { labelled } from './choices';
  import type { Classification, Organization } from './types';

  interface Props {
    organization: Organization;
    /** With no version, it is a new document. */
    base: { path: string; version?: number; markdown: string; classification?: Classification };
    /** An earlier version's text, to start from. */
    earlier?: string;
    outcome: EditorOutcome | null;
  }

  let { organization, base, earlier, outcome }: Props = $props();

  const { path, version, markdown, classification } = $derived(base);
  const content = new Entry(
    () => markdown,
    untrack(() => earlier),
  );
  const approves = $derived(organization.scopes.includes('approve'));
</script>

<Editor
  {outcome}
  cancel={version ? documentLink(organization.slug, path) : folderLink(organization.slug, parentOf(path))}
  submit={t(approves ? 'site:save' : 'orgs-documents:propose')}
  noteHint={t(approves ? 'orgs-documents:at_once' : 'orgs-documents:after_review')}
>
  {#snippet fields()}
    {#if !version}
      <Field
        name="path"
        label={t('orgs-documents:path')}
        hint={t('orgs-documents:path_hint')}
        value={path}
        required
      />
    {/if}
    <Field
      name="content"
      class="mono"
      label={t('orgs-documents:content')}
      hint={t('orgs-documents:content_hint')}
      rows={18}
      entry={content}
    />
    {#if classification}
      <Field
        name="classification"
        label={t('orgs-documents:classification')}
        hint={t('orgs-documents:as_it_is_hint')}
        options={[
          {
            value: '',
            label: t('orgs-documents:as_it_is', { name: t(`orgs:classification.${classification}`) }),
          },
          ...labelled(
            'classification',
            organization.classifications.filter((other) => other !== classification),
          ),
        ]}
      />
    {/if}
  {/snippet}
</Editor>
