<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLFormAttributes } from 'svelte/elements';
  import Notice from '$lib/ui/Notice.svelte';
  import { submitInPlace, type SubmitOptions } from './enhance';
  import { failureOf, provideFormId } from './outcome';

  interface Props extends SubmitOptions, Omit<HTMLFormAttributes, 'children'> {
    /** Tells apart several forms with one action, such as one for each row. */
    key?: string | number;
    /** Names the form in place of its action and key, where the action's address changes. */
    formId?: string;
    /** Hidden fields. */
    values?: Record<string, string | number | boolean | null | undefined>;
    /** The label of the button. Leave it out to place your own. */
    submit?: string;
    /** Post with a full page load, as a download needs. */
    native?: boolean;
    children?: Snippet;
  }

  let {
    key,
    formId: givenId,
    values = {},
    submit,
    native,
    reset,
    onsuccess,
    children,
    ...attributes
  }: Props = $props();

  const formId = $derived(givenId ?? `${attributes.action ?? ''}#${key ?? ''}`);
  provideFormId(() => formId);
  const failure = $derived(failureOf(formId));

  const enhanced = (form: HTMLFormElement): (() => void) =>
    submitInPlace(form, {
      get reset() {
        return reset;
      },
      onsuccess: () => onsuccess?.(),
    });
</script>

<form method="POST" class="stack" {...attributes} {@attach !native && enhanced}>
  <input type="hidden" name="_form" value={formId} />
  {#each Object.entries(values) as [name, value] (name)}
    <input type="hidden" {name} value={String(value ?? '')} />
  {/each}
  {#if failure}<div class="form-error"><Notice kind="error">{failure.message}</Notice></div>{/if}
  {@render children?.()}
  {#if submit}<button class="button primary">{submit}</button>{/if}
</form>
