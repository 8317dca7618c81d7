<!-- The control of one triage field. `as` draws it in place of a plain `Field`. -->
<script lang="ts">
  import type { Component, ComponentProps } from 'svelte';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { optionsFor, valuesOf, type ShownField, type TeamChoices } from './fields';

  interface Props {
    field: ShownField;
    value: string;
    choices: TeamChoices;
    as?: Component<ComponentProps<typeof Field>>;
  }

  let { field, value, choices, as: Input = Field }: Props = $props();

  const list = $props.id();
  const { name, control, offered } = $derived(field);
  const label = $derived(t(`fields:${name}`));
  const shared = $derived({ name, label, value, autocomplete: 'off' as const });
</script>

{#if control === 'checkbox'}
  <Checkbox {name} {label} checked={value === 'true'} />
{:else if control === 'select'}
  <Input {...shared} options={optionsFor(name, [...(valuesOf(field, choices) ?? []), value])} />
{:else}
  <Input {...shared} type={control} {list} />
  <datalist id={list}>
    {#each offered?.(choices) ?? [] as offer (offer)}<option value={offer}></option>{/each}
  </datalist>
{/if}
