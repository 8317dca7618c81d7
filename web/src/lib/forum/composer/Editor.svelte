<!-- A Markdown field. Without a script it is a plain text area. -->
<script lang="ts">
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import type { Entry } from '$lib/forms/entry.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { enclosingFailure } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';
  import type ToolbarComponent from './Toolbar.svelte';

  interface Props {
    id: string;
    label: string;
    rows: number;
    entry: Entry;
    /** Left out, it is fetched when writing begins, so that those who only read never load it. */
    Toolbar?: typeof ToolbarComponent;
  }

  let { id, label, rows, entry, Toolbar: given }: Props = $props();

  const failure = enclosingFailure();
  let fetched = $state<typeof ToolbarComponent>();
  const Toolbar = $derived(given ?? fetched);
  let previewing = $state(false);

  async function equip(): Promise<void> {
    if (!Toolbar) fetched = (await import('./Toolbar.svelte').catch(() => undefined))?.default;
  }
</script>

<div class="stack tight">
  {#if Toolbar}<Toolbar {id} value={entry.value} bind:previewing />{/if}
  <div hidden={previewing}>
    <Field
      {id}
      name="body"
      {label}
      hideLabel
      placeholder={label}
      {rows}
      {entry}
      onfocus={equip}
      ondragenter={equip}
    />
  </div>
  <p class="hint">{t('composer:markdown')} <span class="needs-script">{t('composer:drop')}</span></p>
</div>
{#if failure()?.code === 'SECRET'}
  <Checkbox name="post_anyway" label={t('composer:post_anyway')} hint={t('composer:post_anyway_hint')} />
{/if}
