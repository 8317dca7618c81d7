<!-- Radio buttons, or checkboxes when `value` is a list. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Option } from '$lib/ui/types';
  import Checkbox from './Checkbox.svelte';
  import Clashes from './Clashes.svelte';
  import { Entry, joinForm } from './entry.svelte';
  import { enclosingFailure } from './outcome';
  import Was from './Was.svelte';

  interface Props {
    name: string;
    label: string;
    options: Option[];
    value?: Option['value'] | readonly Option['value'][];
  }

  let { name, label, options, value }: Props = $props();

  const failure = enclosingFailure();
  const error = $derived(failure()?.fields[name]);
  const several = untrack(() => Array.isArray(value));
  const entry = new Entry(() => String(value ?? ''));
  const inForm = !several && joinForm(() => ({ name, entry }));
</script>

<fieldset class="field">
  <legend>{label}</legend>
  {#each options as option (option.value)}
    {#if several}
      <Checkbox {name} {...option} checked={[value].flat().includes(option.value)} />
    {:else}
      <label class="choice">
        <input type="radio" {name} value={String(option.value)} bind:group={entry.value} />
        <span>
          {option.label}{#if option.hint}<span class="hint">{option.hint}</span>{/if}
        </span>
      </label>
    {/if}
  {/each}
  {#if inForm}<Was {name} {entry} />{/if}
  {#if error}<p class="field-error">{error}</p>{/if}
  <Clashes conflict={failure()?.conflicts?.[name]} {options} />
</fieldset>
