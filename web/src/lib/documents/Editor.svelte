<script lang="ts">
  import type { Snippet } from 'svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import Prose from '$lib/ui/Prose.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { EditorOutcome } from './types';

  interface Props {
    /** Names the draft, where the page's address does not tell the text. */
    draft?: string;
    outcome: EditorOutcome | null;
    hidden?: Record<string, string | number>;
    cancel: string;
    submit?: string;
    noteHint?: string;
    fields: Snippet;
  }

  let { draft, outcome, hidden, cancel, submit = t('site:save'), noteHint, fields }: Props = $props();

  const reveal = (element: HTMLElement): void =>
    void (outcome && element.scrollIntoView({ block: 'nearest' }));
</script>

<Form action={withAction('save')} formId="editor" values={hidden} {draft}>
  {@render fields()}
  <Field name="note" label={t('docs-editor:note')} hint={noteHint} />
  <div class="cluster">
    <button class="button primary">{submit}</button>
    <button class="button" formaction={withAction('preview')} formnovalidate>
      {t('docs-editor:preview')}
    </button>
    <a class="button quiet" href={cancel}>{t('site:cancel')}</a>
  </div>
</Form>

{#if outcome?.preview}
  <div {@attach reveal}>
    <Section title={t('docs-editor:preview')} description={outcome.preview.title} card>
      <Prose html={outcome.preview.html} lang={outcome.kept?.locale?.[0]} />
    </Section>
  </div>
{/if}
