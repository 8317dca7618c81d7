<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Field from '$lib/forms/Field.svelte';
  import { triageField } from '$lib/forum/posts/fields';
  import Key from './Key.svelte';

  let { shortcut: given, ...field }: ComponentProps<typeof Field> & { shortcut?: string } = $props();

  const shortcut = $derived(given ?? triageField(field.name)?.shortcut);
</script>

<div class="keyed">
  <Field {...field} aria-keyshortcuts={shortcut} autocomplete="off" />
  {#if shortcut}<span class="muted"><Key name={shortcut} /></span>{/if}
</div>

<style>
  .keyed {
    position: relative;
    min-width: 0;
  }
  /* An error, or the two sides of a conflict, cannot be read in a narrow column. */
  .keyed:has(:global([aria-invalid='true'])) {
    grid-column: 1 / -1;
  }
  .keyed :global(label) {
    font-size: var(--text-sm);
  }
  span {
    position: absolute;
    top: 0;
    inset-inline-end: 0;
    display: flex;
  }
</style>
