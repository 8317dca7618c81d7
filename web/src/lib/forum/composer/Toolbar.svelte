<!-- Preview, formatting and attachments for the text area with this id. -->
<script lang="ts">
  import { api, messageOf } from '$lib/api';
  import { enclosingFailure } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import { attach, format, formats, takeFiles, type Remark } from './editing';

  let { id, value, previewing = $bindable() }: { id: string; value: string; previewing: boolean } = $props();

  const failure = enclosingFailure();
  const area = (): HTMLTextAreaElement => document.getElementById(id) as HTMLTextAreaElement;

  let picker = $state<HTMLInputElement>();
  let preview = $state({ html: '', of: '' });
  let uploading = $state(0);
  let remarks = $state<Remark[]>([]);

  async function showPreview(): Promise<void> {
    const of = value;
    try {
      preview = { of, ...(await api('markdown_preview', { body: of })) };
      previewing = true;
    } catch (error) {
      remarks = [{ text: messageOf(error) }];
    }
  }

  async function upload(files: File[]): Promise<void> {
    remarks = [];
    uploading += files.length;
    for (const file of files) {
      remarks.push(
        ...(await attach(area(), file).catch((error) => [{ text: `${file.name}: ${messageOf(error)}` }])),
      );
      uploading--;
    }
    if (picker) picker.value = '';
  }

  async function attachUnchanged(remark: Remark): Promise<void> {
    remarks = remarks.filter((other) => other !== remark);
    uploading++;
    const news = await remark.unmask?.().catch((error) => [remark, { text: messageOf(error) }]);
    remarks.push(...(news ?? []));
    uploading--;
  }

  $effect(() => takeFiles(area(), upload));
  $effect(() => area().setCustomValidity(uploading ? t('composer:uploading') : ''));
  $effect(() => {
    if (preview.of !== value) previewing = false;
  });
  $effect(() => {
    if (failure()) previewing = false;
  });
</script>

<div class="spread needs-script">
  <div class="tabs">
    <button type="button" aria-pressed={!previewing} onclick={() => (previewing = false)}>
      {t('composer:write')}
    </button>
    <button type="button" aria-pressed={previewing} onclick={showPreview}>{t('composer:preview')}</button>
  </div>
  <div class="tools" hidden={previewing}>
    <span class="hint" role="status">{uploading ? t('composer:uploading') : ''}</span>
    {#each formats as { name, wrap } (name)}
      <button
        type="button"
        class="button quiet small"
        title={t(`composer:format.${name}`)}
        onclick={() => format(area(), wrap)}
      >
        <Icon {name} />
      </button>
    {/each}
    <button
      type="button"
      class="button quiet small"
      title={t('composer:attach')}
      onclick={() => picker?.click()}
    >
      <Icon name="paperclip" />
    </button>
    <input
      type="file"
      multiple
      hidden
      bind:this={picker}
      onchange={() => upload([...(picker?.files ?? [])])}
    />
  </div>
</div>
{#each remarks as remark, index (index)}
  <Notice kind="warning">
    <div class="stack tight">
      <p>{remark.text}</p>
      {#if remark.unmask}
        <p>
          <button type="button" class="button small" onclick={() => attachUnchanged(remark)}>
            {t('composer:no_secret')}
          </button>
        </p>
      {/if}
    </div>
  </Notice>
{/each}
{#if previewing}
  <div class="preview">
    {#if preview.html}<Prose html={preview.html} compact />{:else}<p class="muted">
        {t('composer:nothing')}
      </p>{/if}
  </div>
{/if}

<style>
  .tabs {
    gap: var(--space-4);
    border: 0;
  }
  .tabs > button {
    padding-block: var(--space-1);
  }
  .tools {
    display: flex;
    align-items: center;
  }
  .preview {
    min-height: 8rem;
    padding: var(--space-3);
    border: var(--border);
    border-radius: var(--radius);
  }
</style>
