<!-- A labelled input; a textarea when it has `rows`; a select when it has `options`. -->
<script lang="ts">
  import type { HTMLInputAttributes, HTMLSelectAttributes, HTMLTextareaAttributes } from 'svelte/elements';
  import type { Option } from '$lib/ui/types';
  import { enclosingFailure } from './outcome';

  interface Props extends Omit<HTMLInputAttributes, 'value'> {
    name: string;
    label: string;
    hint?: string;
    hideLabel?: boolean;
    value?: string | number | null;
    rows?: number;
    options?: Option[];
  }

  let { label, hint, hideLabel, value = $bindable(), rows, options, ...attributes }: Props = $props();

  const id = $props.id();
  const failure = enclosingFailure();
  const error = $derived(failure()?.fields[attributes.name]);
  const control = $derived({
    id,
    'aria-invalid': error ? true : undefined,
    'aria-describedby': error || hint ? `${id}-note` : undefined,
    ...attributes,
  });

  // Without a script a refused form comes back as a new page, which must hold what was typed.
  const keepTyped = (): unknown => (value = failure()?.values[attributes.name]?.[0] ?? value);
  keepTyped();
</script>

<div class="field">
  <label for={control.id} class={{ 'visually-hidden': hideLabel }}>{label}</label>
  {#if options}
    <select
      {...control as HTMLSelectAttributes}
      bind:value={() => String(value ?? options[0]?.value), (chosen) => (value = chosen)}
    >
      {#each options as option (option.value)}<option value={String(option.value)}>
          {option.label}
        </option>{/each}
    </select>
  {:else if rows}
    <textarea {...control as HTMLTextareaAttributes} {rows} bind:value></textarea>
  {:else if attributes.type === 'file'}
    <input {...control} />
  {:else}
    <input {...control} bind:value />
  {/if}
  {#if error || hint}<p id="{id}-note" class={error ? 'field-error' : 'hint'}>{error ?? hint}</p>{/if}
</div>
