<script lang="ts">
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import { RichEditor, TABLE_TOOLS } from './rich/rich-editor';
  import { isLinkable } from './rich/schema';
  import { FORMATS, type Format, type Surface } from './surface';

  interface Props {
    surface: Surface;
    /** Grows whenever the text or the caret moves. */
    revision: number;
    previewing: boolean;
    onpreview: () => void;
    onattach: () => void;
    ontoggle: () => void;
  }

  let { surface, revision, previewing, onpreview, onattach, ontoggle }: Props = $props();

  const editor = $derived(surface instanceof RichEditor ? surface : undefined);
  const active = $derived(revision >= 0 ? FORMATS.filter((name) => editor?.isActive(name)) : []);
  let address = $state<string>();

  function format(name: Format): void {
    if (name === 'link' && editor) address = editor.link;
    else surface.format(name);
  }

  function link(typed = ''): void {
    const href = typed.trim();
    address = undefined;
    editor?.setLink(
      !href || isLinkable(href) ? href : /^[^/]+@/.test(href) ? `mailto:${href}` : `https://${href}`,
    );
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter') return link(address);
    address = undefined;
    editor?.focus();
  }

  /** A press must not take the caret, or a phone's keyboard, away. */
  const onmousedown = (event: Event): void => event.preventDefault();
</script>

<div class="tools" role="group" aria-label={t('composer:tools')}>
  {#if !previewing}
    {#each FORMATS as name (name)}
      <button
        type="button"
        class="button quiet small square"
        title={t(`composer:format.${name}`)}
        aria-pressed={editor && name !== 'undo' ? active.includes(name) : undefined}
        {onmousedown}
        onclick={() => format(name)}
      >
        <Icon {name} />
      </button>
    {/each}
    <button type="button" class="button quiet small square" title={t('composer:attach')} onclick={onattach}>
      <Icon name="paperclip" />
    </button>
  {/if}
  <div class="tools modes">
    {#if !editor}
      <button type="button" class="button quiet small" aria-pressed={previewing} onclick={onpreview}>
        {t('composer:preview')}
      </button>
    {/if}
    <button type="button" class="button quiet small" aria-pressed={!editor} onclick={ontoggle}>
      Markdown
    </button>
  </div>
</div>
{#if editor && address !== undefined}
  <div class="cluster">
    <input
      class="grow"
      inputmode="url"
      placeholder="https://"
      aria-label={t('composer:address')}
      bind:value={address}
      {onkeydown}
      {@attach (input) => input.focus()}
    />
    <button type="button" class="button small" onclick={() => link(address)}>{t('composer:link')}</button>
    {#if active.includes('link')}<button type="button" class="button quiet small" onclick={() => link()}>
        {t('composer:unlink')}
      </button>{/if}
  </div>
{:else if editor && active.includes('table')}
  <div class="tools below" role="group" aria-label={t('composer:format.table')}>
    {#each TABLE_TOOLS as tool (tool)}
      <button type="button" class="button quiet small" {onmousedown} onclick={() => editor.changeTable(tool)}>
        {t(`composer:table.${tool}`)}
      </button>
    {/each}
  </div>
{/if}

<style>
  .tools {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
  }
  .modes {
    gap: 2px;
    margin-inline-start: auto;
  }
  /* Above the text, it would push the clicked cell from under the pointer. */
  .below {
    order: 1;
  }
</style>
