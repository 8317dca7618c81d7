<!-- The page has the actions of `suggestionActions`. -->
<script lang="ts">
  import { page } from '$lib/host';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import SuggestionRow from './SuggestionRow.svelte';
  import type { Suggestion } from './types';

  let { suggestions, selectable = false }: { suggestions: Suggestion[]; selectable?: boolean } = $props();

  const refused: { id: number; message: string }[] = $derived(page.form?.refused ?? []);

  function tickAll({ currentTarget: all }: { currentTarget: HTMLInputElement }): void {
    for (const box of all.form?.querySelectorAll<HTMLInputElement>('[name="ids"]') ?? [])
      box.checked = all.checked;
  }
</script>

<Form action={withAction('accept')} formId="suggestions">
  {#if selectable}
    <div class="bar spread">
      <label class="choice needs-script">
        <input type="checkbox" checked onchange={tickAll} />{t('triage:all')}
      </label>
      <div class="cluster">
        <button class="button primary">{t('triage:accept_chosen')}</button>
        <button class="button" formaction={withAction('dismiss')}>{t('triage:dismiss_chosen')}</button>
      </div>
    </div>
  {/if}
  <ul class="card rows" aria-label={t('triage:suggestions')}>
    {#each suggestions as suggestion (suggestion.id)}
      <SuggestionRow
        {suggestion}
        {selectable}
        refusal={refused.find(({ id }) => id === suggestion.id)?.message}
      />
    {/each}
  </ul>
</Form>

<style>
  .bar {
    position: sticky;
    top: 0;
    z-index: 1;
    margin-block: calc(-1 * var(--space-2));
    padding: var(--space-2) 0 var(--space-2) calc(var(--space-4) + 1px);
    background: var(--page);
  }
  ul :global(:is(a, input, button)) {
    scroll-margin-top: 4rem;
  }
</style>
