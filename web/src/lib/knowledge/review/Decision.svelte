<script lang="ts">
  import { tick } from 'svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Hunks from './Hunks.svelte';
  import type { Proposal } from './types';

  let { proposal }: { proposal: Proposal } = $props();

  const { hunks, clash, classifications } = $derived(proposal);
  let ticked = $state<number>();
  const accepted = $derived(ticked ?? hunks.length - proposal.conflicting_hunks.length);
  const options = $derived([
    { value: '', label: t('review:as_proposed') },
    ...classifications.map((value) => ({ value, label: t(`orgs:classification.${value}`) })),
  ]);

  const boxes = (): HTMLInputElement[] => [...document.querySelectorAll<HTMLInputElement>('[name=hunks]')];

  async function count(): Promise<void> {
    await tick();
    ticked = boxes().filter(({ checked, type }) => checked || type === 'hidden').length;
  }

  function tickAll(): void {
    const wanted = accepted < hunks.length;
    for (const box of boxes()) if (box.checked !== wanted) box.click();
  }
</script>

<Form action="?/approve" values={{ keep_both: clash !== null }} onchange={count} onrestore={count}>
  <Hunks {proposal} deciding />
  <div class="card stack">
    <div class="spread">
      <h2>{t('review:decision')}</h2>
      {#if hunks.length > 1}
        <p class="cluster small needs-script">
          <span class="muted" role="status">{t('review:chosen', { accepted, total: hunks.length })}</span>
          <button type="button" class="button quiet small" onclick={tickAll}>
            {t(accepted < hunks.length ? 'review:all' : 'review:no_hunks')}
          </button>
        </p>
      {/if}
    </div>
    <Field name="note" label={t('review:note')} hint={t('review:note_hint')} rows={2} />
    {#if classifications.length > 0}<Field
        name="classification"
        label={t('review:classification')}
        {options}
      />{/if}
    <div class="cluster">
      <button
        class="button primary"
        disabled={accepted === 0 || proposal.conflicting_hunks.length === hunks.length}
      >
        {t(clash ? 'review:keep_both' : 'review:approve')}
      </button>
      <button class="button danger" formaction="?/reject">{t('review:reject')}</button>
    </div>
  </div>
</Form>
