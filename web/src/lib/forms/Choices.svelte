<!-- Radio buttons, or checkboxes when `value` is a list. -->
<script lang="ts">
  import type { Option } from '$lib/ui/types';
  import Checkbox from './Checkbox.svelte';
  import { enclosingFailure } from './outcome';

  interface Props {
    name: string;
    label: string;
    options: Option[];
    value?: Option['value'] | readonly Option['value'][];
  }

  let { name, label, options, value }: Props = $props();

  const failure = enclosingFailure();
  const error = $derived(failure()?.fields[name]);
  const type = $derived(Array.isArray(value) ? 'checkbox' : 'radio');
</script>

<fieldset class="field">
  <legend>{label}</legend>
  {#each options as option (option.value)}
    <Checkbox {name} {type} {...option} checked={[value].flat().includes(option.value)} />
  {/each}
  {#if error}<p class="field-error">{error}</p>{/if}
</fieldset>
