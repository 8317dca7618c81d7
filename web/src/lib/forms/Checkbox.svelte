<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { Entry, joinForm } from './entry.svelte';
  import Was from './Was.svelte';

  interface Props extends Omit<HTMLInputAttributes, 'type'> {
    name: string;
    label: string;
    hint?: string;
  }

  let { name, label, hint, value = 'true', checked, ...attributes }: Props = $props();

  const option = $derived(String(value));
  const entry = new Entry(() => (checked ? option : ''));
  const inForm = joinForm(() => ({ name, option, entry }));
</script>

<label class="choice">
  <input
    type="checkbox"
    {name}
    {value}
    bind:checked={() => entry.value !== '', (ticked) => (entry.value = ticked ? option : '')}
    {...attributes}
  />
  <span>
    {label}{#if hint}<span class="hint">{hint}</span>{/if}
  </span>
</label>
{#if inForm && !attributes.disabled}<Was {name} {entry} />{/if}
