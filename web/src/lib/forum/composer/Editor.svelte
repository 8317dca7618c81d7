<!-- A field for a member's text. Its value is always the Markdown in its text area, which is all there is without a script. -->
<script lang="ts">
  import { onMount, tick, untrack } from 'svelte';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import type { Entry } from '$lib/forms/entry.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { enclosingFailure } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';
  import type Workbench from './Workbench.svelte';

  interface Props {
    id: string;
    label: string;
    rows: number;
    entry: Entry;
    /** For a page that is there to write in. Elsewhere the editor is fetched when writing begins. */
    eager?: boolean;
    /** For one of a form's several texts, which brings its own hints. */
    name?: string;
    placeholder?: string;
  }

  let { id, label, rows, entry, eager, name = 'body', placeholder = label }: Props = $props();

  const failure = enclosingFailure();
  let Tools = $state<typeof Workbench>();
  let tools = $state<Workbench>();
  let rich = $state(false);
  let previewing = $state(false);
  let beganEmpty = $state<boolean>();

  async function equip(): Promise<void> {
    beganEmpty ??= !eager && entry.value === '';
    Tools ??= (await import('./Workbench.svelte').catch(() => undefined))?.default;
  }

  export async function quote(html: HTMLElement): Promise<void> {
    await equip();
    await tick();
    tools?.quote(html);
  }

  onMount(() => void (eager && equip()));
  // A draft has come back, so writing has begun.
  $effect(() => void (entry.typed && untrack(equip)));
</script>

<div class="stack tight">
  {#if Tools}
    <Tools
      {id}
      {name}
      {label}
      {placeholder}
      {rows}
      {entry}
      {beganEmpty}
      bind:rich
      bind:previewing
      bind:this={tools}
    />
  {/if}
  <div hidden={previewing}>
    <Field
      id={rich ? `${id}-source` : id}
      {name}
      {label}
      hideLabel
      hidden={rich}
      {placeholder}
      {rows}
      {entry}
      onfocus={equip}
      ondragenter={equip}
    />
  </div>
  {#if name === 'body'}
    <p class="hint">
      <span class={{ 'without-script': !Tools }} hidden={rich}>{t('composer:markdown')}</span>
      <span class="needs-script">{t('composer:drop')}</span>
    </p>
  {/if}
</div>
{#if name === 'body' && failure()?.code === 'SECRET'}
  <Checkbox name="post_anyway" label={t('composer:post_anyway')} hint={t('composer:post_anyway_hint')} />
{/if}
