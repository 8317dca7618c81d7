<!-- A labelled input; a textarea when it has `rows`; a select when it has `options`. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { HTMLInputAttributes, HTMLSelectAttributes, HTMLTextareaAttributes } from 'svelte/elements';
  import type { Option } from '$lib/ui/types';
  import Clashes from './Clashes.svelte';
  import { Entry, joinForm } from './entry.svelte';
  import { enclosingFailure } from './outcome';
  import Was from './Was.svelte';

  interface Props extends Omit<HTMLInputAttributes, 'value'> {
    name: string;
    label: string;
    hint?: string;
    hideLabel?: boolean;
    /** What is stored, or what a new record starts with. */
    value?: string | number | null;
    /** In place of `value`, for a page that reads or changes what is typed. */
    entry?: Entry;
    rows?: number;
    options?: Option[];
  }

  let { label, hint, hideLabel, value, entry: given, rows, options, ...attributes }: Props = $props();

  const id = $props.id();
  const failure = enclosingFailure();
  const error = $derived(failure()?.fields[attributes.name]);
  const control = $derived({
    id,
    'aria-invalid': error ? true : undefined,
    'aria-describedby': error || hint ? `${id}-note` : undefined,
    ...attributes,
  });

  const entry = untrack(() => given) ?? new Entry(() => String(value ?? options?.[0]?.value ?? ''));
  const inForm =
    untrack(() => !attributes.readonly && attributes.type !== 'password' && attributes.type !== 'file') &&
    joinForm(() => ({ name: attributes.name, entry, sort: rows ? 'long' : undefined }));

  // Svelte keeps what was typed before the script came, but not what was selected.
  const stored = globalThis.document?.querySelector<HTMLOptionElement>(`select[id="${id}"] > [selected]`);
  if (stored?.selected === false) entry.value = stored.closest('select')?.value ?? entry.value;

  // Svelte hands a number field's value over as a number, and rewrites the field if it gets back anything else.
  const shown = (): string | number | null =>
    attributes.type !== 'number' ? entry.value : entry.value ? Number(entry.value) : null;
</script>

<div class="field">
  <label for={control.id} class={{ 'visually-hidden': hideLabel }}>{label}</label>
  {#if options}
    <select {...control as HTMLSelectAttributes} bind:value={entry.value}>
      {#each options as option (option.value)}<option value={String(option.value)}>
          {option.label}
        </option>{/each}
    </select>
  {:else if rows}
    <textarea {...control as HTMLTextareaAttributes} {rows} bind:value={entry.value}></textarea>
    <input type="hidden" name="_long" value={attributes.name} />
  {:else if attributes.type === 'file'}
    <input {...control} />
  {:else}
    <input {...control} bind:value={shown, (typed) => (entry.value = String(typed ?? ''))} />
  {/if}
  {#if error || hint}<p id="{id}-note" class={error ? 'field-error' : 'hint'}>{error ?? hint}</p>{/if}
  {#if inForm && !attributes.disabled}<Was name={attributes.name} {entry} />{/if}
  <Clashes conflict={failure()?.conflicts?.[attributes.name]} {options} />
</div>
