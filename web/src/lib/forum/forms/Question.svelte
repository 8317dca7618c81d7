<!-- One field of a space's form. -->
<script lang="ts">
  import type { Entry } from '$lib/forms/entry.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { enclosingFailure } from '$lib/forms/outcome';
  import Editor from '$lib/forum/composer/Editor.svelte';
  import { t } from '$lib/i18n';
  import Prose from '$lib/ui/Prose.svelte';
  import { boxesOf, hasBoxes, nameOf, type ShownField } from './answers';

  let { field, entries }: { field: ShownField; entries: Map<string, Entry> } = $props();

  const failure = enclosingFailure();
  const { type, label, placeholder, required } = $derived(field);
  const name = $derived(nameOf(field));
  const entry = $derived(entries.get(name));
  const isOptional = $derived(!required && field.required_options.length === 0);
  const isOneBox = $derived(type === 'checkboxes' && field.options.length === 0);
  const options = $derived([
    { value: '', label: t('composer:choose') },
    ...field.options.map((value) => ({ value, label: value })),
  ]);

  function tick(boxName: string, value: string): void {
    const box = entries.get(boxName);
    if (box) box.value = value;
  }
</script>

{#snippet description()}
  {#if field.html}<div class="description"><Prose html={field.html} compact /></div>{/if}
{/snippet}

{#if type === 'note'}
  <Prose html={field.html} compact />
{:else}
  <div class="field" role="group" aria-label={hasBoxes(field) && !isOneBox ? label : undefined}>
    <input type="hidden" name="_label.{field.id}" value={label} />
    {#if !isOneBox}
      <p class="label">
        {label}{#if isOptional}&ensp;<span class="hint">{t('composer:optional')}</span>{/if}
      </p>
      {@render description()}
    {/if}
    {#if hasBoxes(field)}
      {#each boxesOf(field) as { name: boxName, value, label: boxLabel } (boxName)}
        <label class="choice">
          <input
            type="checkbox"
            name={boxName}
            {value}
            required={isOneBox ? required : field.required_options.includes(value)}
            bind:checked={
              () => entries.get(boxName)?.value === value, (ticked) => tick(boxName, ticked ? value : '')
            }
          />
          <span>{boxLabel}</span>
        </label>
      {/each}
      {#if isOneBox}{@render description()}{/if}
      {#if failure()?.fields[name]}<p class="field-error">{failure()?.fields[name]}</p>{/if}
    {:else if type === 'choice'}
      <Field {name} {label} hideLabel {required} {entry} {options} />
    {:else if type === 'short'}
      <Field {name} {label} hideLabel {required} {entry} {placeholder} autocomplete="off" />
    {:else if field.code}
      <Field
        {name}
        {label}
        hideLabel
        {required}
        {entry}
        {placeholder}
        rows={5}
        class="mono"
        spellcheck="false"
      />
    {:else if entry}
      <Editor eager id={name} {name} {label} {placeholder} rows={5} {entry} />
    {/if}
  </div>
{/if}

<style>
  .label {
    font-weight: 500;
  }
  .label .hint {
    font-weight: 400;
  }
  .description :global(.prose) {
    color: var(--text-muted);
    font-size: var(--text-sm);
  }
</style>
