<!-- Uploads files, puts their links into the text, and shows what the server said of them. -->
<script lang="ts">
  import { on } from 'svelte/events';
  import { api, messageOf } from '$lib/api';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import type { Surface } from './surface';

  interface Remark {
    text: string;
    /** Where secrets were masked in a file. */
    masked?: { id: string; file: File };
  }

  let { surface }: { surface: Surface } = $props();

  let picker = $state<HTMLInputElement>();
  let uploading = $state(0);
  let remarks = $state.raw<Remark[]>([]);
  let heldBack: HTMLElement | null | undefined;

  export const pick = (): void => picker?.click();

  /** With `replacing`, the file is taken as it is, in place of its masked copy. */
  async function upload(file: File, replacing?: string): Promise<void> {
    try {
      const stored = await api(
        'attachment_upload',
        { filename: file.name, no_secrets: Boolean(replacing) },
        { file },
      );
      if (replacing) surface.replaceUpload(replacing, stored.id);
      else surface.insertUpload(stored);
      const masked = stored.masked > 0 && !replacing ? { id: stored.id, file } : undefined;
      if (stored.warnings.length > 0) remarks = [...remarks, { text: stored.warnings.join(' '), masked }];
    } catch (error) {
      remarks = [...remarks, { text: `${file.name}: ${messageOf(error)}` }];
    }
  }

  export async function add(files: File[], replacing?: string): Promise<void> {
    remarks = replacing ? remarks.filter(({ masked }) => masked?.id !== replacing) : [];
    uploading++;
    for (const file of files) await upload(file, replacing);
    if (picker) picker.value = '';
    if (--uploading > 0) return;
    // After a warning, the writer decides again.
    const button = remarks.length === 0 ? heldBack : undefined;
    heldBack = undefined;
    if (button !== undefined) setTimeout(() => picker?.form?.requestSubmit(button));
  }

  /** A form that is sent during an upload waits for it. */
  function holdBack(event: SubmitEvent): void {
    if (!uploading) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    heldBack = event.submitter;
  }

  $effect(() => (picker?.form ? on(picker.form, 'submit', holdBack, { capture: true }) : undefined));
</script>

<input type="file" multiple hidden bind:this={picker} onchange={() => add([...(picker?.files ?? [])])} />
<p class={uploading ? 'hint' : 'visually-hidden'} role="status">{uploading ? t('composer:uploading') : ''}</p>
{#each remarks as { text, masked }, index (index)}
  <Notice kind="warning">
    <div class="stack tight">
      <p>{text}</p>
      {#if masked}
        <p>
          <button type="button" class="button small" onclick={() => add([masked.file], masked.id)}>
            {t('composer:no_secret')}
          </button>
        </p>
      {/if}
    </div>
  </Notice>
{/each}

<style>
  p.hint {
    order: 1;
  }
</style>
