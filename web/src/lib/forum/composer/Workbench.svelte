<!-- All that a script adds to the text area with this id: the rich editor in its place, the tools, and the preview. -->
<script lang="ts">
  import { onMount, tick, untrack } from 'svelte';
  import { api, messageOf } from '$lib/api';
  import type { Entry } from '$lib/forms/entry.svelte';
  import { enclosingFailure } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';
  import { shell } from '$lib/shell/data';
  import Notice from '$lib/ui/Notice.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import { choice } from './choice.svelte';
  import Completions from './Completions.svelte';
  import { MarkdownBox } from './markdown-box';
  import { RichEditor } from './rich/rich-editor';
  import './rich/rich.css';
  import type { Surface } from './surface';
  import Toolbar from './Toolbar.svelte';
  import Uploads from './Uploads.svelte';

  interface Props {
    id: string;
    name: string;
    label: string;
    placeholder: string;
    rows: number;
    entry: Entry;
    /** What the box holds now was typed while the editor was on its way. */
    beganEmpty?: boolean;
    rich: boolean;
    previewing: boolean;
  }

  let {
    id,
    name,
    label,
    placeholder,
    rows,
    entry,
    beganEmpty,
    rich = $bindable(),
    previewing = $bindable(),
  }: Props = $props();

  const failure = enclosingFailure();
  let host = $state<HTMLElement>();
  let uploads = $state<Uploads>();
  let area: HTMLTextAreaElement;
  let surface = $state.raw<Surface>();
  let revision = $state(0);
  let preview = $state({ html: '', of: '' });
  let trouble = $state('');
  let waitingQuote: HTMLElement | undefined;
  let isFirst = true;
  let wantsFocus = false;
  let composing: Promise<unknown> | undefined;

  const listeners = {
    // The editor also calls it from a blur, in the midst of Svelte's own work.
    onchange: () => queueMicrotask(() => revision++),
    onfiles: (files: File[]) => uploads?.add(files),
    onwrite: (text: string) => (entry.value = text),
  };

  /** Reads the text, and again if it has changed meanwhile. */
  async function read(): Promise<Parameters<RichEditor['open']>> {
    const text = entry.value;
    const isPlain = !text || (isFirst && beganEmpty);
    const doc = isPlain ? undefined : (await api('editor_open', { body: text })).doc;
    await composing;
    return text === entry.value ? [text, doc] : read();
  }

  async function use(wantsRich: boolean): Promise<void> {
    const opened = wantsRich ? await read().catch(fallBack) : undefined;
    if (!host || wantsRich !== choice.rich) return;
    isFirst = false;
    const hadFocus = wantsFocus || document.activeElement === (surface?.element ?? area);
    wantsFocus = previewing = false;
    surface?.destroy();
    rich = opened !== undefined;
    if (opened) {
      const editor = new RichEditor(
        host,
        { id, 'aria-label': label, 'aria-placeholder': placeholder },
        listeners,
      );
      editor.open(...opened);
      if (editor.text !== entry.value) entry.value = editor.text;
      surface = editor;
    } else surface = new MarkdownBox(area, listeners);
    await tick();
    if (hadFocus) (surface instanceof RichEditor ? surface : area).focus();
    if (waitingQuote) quote(waitingQuote);
  }

  function fallBack(error: unknown): undefined {
    trouble = t('composer:plain_for_now', { reason: messageOf(error) });
  }

  function toggle(): void {
    trouble = '';
    wantsFocus = true;
    if (choice.rich && !rich) void use(true);
    else choice.set(!rich);
  }

  /** A draft, a colleague's edit or a sent form has changed the field from outside. */
  async function follow(editor: RichEditor): Promise<void> {
    const opened = await (entry.value ? editor.pausedFor(read()) : read()).catch(fallBack);
    if (surface !== editor) return;
    if (opened) return editor.open(...opened);
    editor.destroy();
    rich = false;
    surface = new MarkdownBox(area, listeners);
  }

  export function quote(html: HTMLElement): void {
    previewing = false;
    waitingQuote = surface ? undefined : html;
    void tick().then(() => waitingQuote ?? surface?.appendQuote(html));
  }

  async function showPreview(): Promise<void> {
    const of = entry.value;
    try {
      preview = { of, ...(await api('markdown_preview', { body: of })) };
      previewing = true;
    } catch (error) {
      trouble = messageOf(error);
    }
  }

  onMount(() => {
    area = document.getElementById(id) as HTMLTextAreaElement;
    // An input method that is in the midst of a word would lose it with its box.
    area.oninput = (event) => {
      if (event instanceof InputEvent && event.isComposing)
        composing = new Promise((resolve) =>
          area.addEventListener('compositionend', resolve, { once: true }),
        );
    };
    void choice.load(shell().viewer?.id);
    return () => surface?.destroy();
  });
  $effect(() => {
    const wanted = choice.rich;
    if (wanted !== undefined) untrack(() => use(wanted));
  });
  $effect(() => {
    const editor = surface;
    if (editor instanceof RichEditor && entry.value !== editor.text) untrack(() => follow(editor));
  });
  $effect(() => {
    if (preview.of !== entry.value) previewing = false;
  });
  $effect(() => {
    if (failure()) previewing = false;
    if (rich && surface) surface.element.ariaInvalid = failure()?.fields[name] ? 'true' : null;
  });
</script>

{#if surface}
  <Toolbar
    {surface}
    {revision}
    {previewing}
    onpreview={() => (previewing ? (previewing = false) : showPreview())}
    onattach={() => uploads?.pick()}
    ontoggle={toggle}
  />
  <Uploads {surface} bind:this={uploads} />
  <Completions {surface} {revision} />
{/if}
{#if trouble}<Notice kind="warning">{trouble}</Notice>{/if}
<div
  class={['rich', { tall: rows > 8 }]}
  hidden={!rich}
  data-sveltekit-preload-data="off"
  bind:this={host}
></div>
{#if previewing}
  <div class="preview">
    {#if preview.html}<Prose html={preview.html} compact />{:else}<p class="muted">
        {t('composer:nothing')}
      </p>{/if}
  </div>
{/if}

<style>
  .preview {
    min-height: 8rem;
    padding: var(--space-3);
    border: var(--border);
    border-radius: var(--radius);
  }
  /* The hidden text area below it still takes a gap. */
  .rich {
    margin-bottom: calc(-1 * var(--space-1));
  }
</style>
