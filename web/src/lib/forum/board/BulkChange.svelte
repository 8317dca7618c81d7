<!-- Changes the posts that are ticked in the list. Their boxes join this form by its id. -->
<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { failureOf } from '$lib/forms/outcome';
  import { optionsFor, triageFields, valuesOf, type TeamChoices } from '$lib/forum/posts/fields';
  import { kindNames, statusNames } from '$lib/forum/posts/labels';
  import { host } from '$lib/host';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import Publish from '$lib/forum/spaces/Publish.svelte';
  import { hasSpaces, spaceOptions } from '$lib/forum/spaces/spaces';

  let { id, choices }: { id: string; choices: TeamChoices } = $props();

  const fields = $derived([
    { name: 'status', values: statusNames.filter((name) => name !== 'duplicate'), type: undefined },
    { name: 'kind', values: kindNames.filter((name) => name !== 'workflow'), type: undefined },
    ...triageFields.map((field) => {
      const values = valuesOf(field, choices);
      return { name: field.name, values, type: values ? undefined : field.control };
    }),
  ]);

  const boxes = (): HTMLInputElement[] => [
    ...document.querySelectorAll<HTMLInputElement>(`input[form="${id}"]`),
  ];

  function tickAll(): void {
    for (const box of boxes()) box.checked = true;
  }

  /** Of the first ticked post. It may have left the list by the time that the form closes. */
  let place = 0;

  function notePlace(): void {
    const ticked = boxes().findIndex((box) => box.checked);
    if (ticked >= 0) place = ticked;
  }

  const failure = $derived(failureOf('bulk'));

  // Some of the posts may have changed all the same.
  $effect(() => {
    if (failure && !failure.signedOut && failure.code !== 'UNAVAILABLE') void host.refresh();
  });

  /** The form goes with its ticks, and would take the focus with it. */
  function returnToList(): void {
    notePlace();
    const byMouse = !document.activeElement?.matches(':focus-visible');
    (boxes()[place] ?? boxes().at(-1))?.focus({ preventScroll: byMouse });
    if (failure) void host.tell({ type: 'success', status: 200 });
  }
</script>

<div class="bulk card">
  <Form
    {id}
    action={withAction('change')}
    formId="bulk"
    class="stack tight"
    aria-label={t('bulk:title')}
    reset
    onsuccess={notePlace}
    onreset={returnToList}
  >
    <div class="fields">
      {#each fields as { name, values, type } (name)}
        <Field
          {name}
          {type}
          label={t(`fields:${name}`)}
          options={values && [{ value: '', label: t('bulk:keep') }, ...optionsFor(name, values)]}
        />
      {/each}
      {#if hasSpaces()}<Field
          name="space"
          label={t('site:space')}
          options={[{ value: '', label: t('bulk:keep') }, ...spaceOptions()]}
        />{/if}
      <Field name="add_tags" label={t('bulk:add_tags')} placeholder={t('filters:tags.hint')} />
      <Field name="remove_tags" label={t('bulk:remove_tags')} placeholder={t('filters:tags.hint')} />
    </div>
    <Publish />
    <div class="cluster">
      <button class="button primary">{t('bulk:title')}</button>
      <button type="button" class="button quiet needs-script" onclick={tickAll}>
        {t('bulk:all')}
      </button>
      <button type="reset" class="button quiet">{t('site:cancel')}</button>
    </div>
  </Form>
</div>

<style>
  .bulk {
    display: none;
    position: sticky;
    z-index: 10;
    bottom: var(--space-2);
    max-height: 45dvh;
    overflow-y: auto;
    padding: var(--space-3);
    box-shadow: var(--shadow-raised);
  }
  :global(:has(> .rows [name='post_ids']:checked)) .bulk,
  .bulk:global(:has(.form-error)) {
    display: block;
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(5, minmax(0, 1fr));
    gap: var(--space-2) var(--space-3);
  }
  @media (max-width: 40rem) {
    .fields {
      grid-template-columns: repeat(3, minmax(0, 1fr));
      column-gap: var(--space-2);
    }
  }
</style>
