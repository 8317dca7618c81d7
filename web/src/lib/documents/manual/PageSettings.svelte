<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import { lastOutcome } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';
  import type { Editable, ManualSection } from './types';

  let { page, sections }: { page?: Editable; sections: ManualSection[] } = $props();

  const fields = [
    { name: 'section', list: 'stoa-sections' },
    { name: 'section_title' },
    { name: 'position', inputmode: 'numeric' },
    { name: 'applies_to' },
    { name: 'last_verified', placeholder: 'YYYY-MM-DD' },
    { name: 'sources', rows: 2 },
  ] as const;
  const hasFault = $derived(fields.some(({ name }) => lastOutcome().failure?.fields[name]));
</script>

<details class="card" open={hasFault}>
  <summary class="strong">{t('docs-editor:settings')}</summary>
  <div>
    {#each fields as field (field.name)}
      <Field
        {...field}
        label={t(`docs-editor:${field.name}`)}
        hint={t(`docs-editor:${field.name}_hint`)}
        value={field.name === 'sources' ? page?.sources.join('\n') : page?.[field.name]}
      />
    {/each}
  </div>
  <datalist id="stoa-sections">
    {#each sections as { key, title } (key)}<option value={key}>{title}</option>{/each}
  </datalist>
</details>

<style>
  details {
    padding-block: var(--space-3);
  }
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    align-items: start;
    gap: var(--space-4);
    margin-top: var(--space-4);
  }
</style>
