<!-- A Markdown field with a preview and attachments. Without a script it is a plain text area. -->
<script lang="ts">
  import { api, messageOf } from '$lib/api';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { enclosingFailure } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import { attach, format, formats, pastedFiles } from './editing';

  let {
    id,
    label,
    rows,
    value = $bindable(),
  }: { id: string; label: string; rows: number; value: string } = $props();

  const failure = enclosingFailure();
  const area = (): HTMLTextAreaElement => document.getElementById(id) as HTMLTextAreaElement;

  let picker = $state<HTMLInputElement>();
  let preview = $state<{ html: string; of: string }>();
  let uploading = $state(0);
  let remarks = $state<string[]>([]);
  const previewing = $derived(preview?.of === value);

  async function showPreview(): Promise<void> {
    const of = value;
    try {
      preview = { of, ...(await api<{ html: string }>('/markdown-previews', { body: { body: of } })) };
    } catch (error) {
      remarks = [messageOf(error)];
    }
  }

  async function upload(files: File[], event: Event): Promise<void> {
    if (files.length === 0) return;
    event.preventDefault();
    remarks = [];
    uploading += files.length;
    for (const file of files) {
      remarks.push(...(await attach(area(), file).catch((error) => [`${file.name}: ${messageOf(error)}`])));
      uploading--;
    }
    if (picker) picker.value = '';
  }

  $effect(() => area().setCustomValidity(uploading ? t('composer:uploading') : ''));
  $effect(() => {
    if (failure()) preview = undefined;
  });
</script>

<div class="editor">
  <div class="spread needs-script">
    <div class="tabs">
      <button type="button" aria-pressed={!previewing} onclick={() => (preview = undefined)}>
        {t('composer:write')}
      </button>
      <button type="button" aria-pressed={previewing} onclick={showPreview}>{t('composer:preview')}</button>
    </div>
    <div class="tools" hidden={previewing}>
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
        onchange={(event) => upload([...(picker?.files ?? [])], event)}
      />
    </div>
  </div>
  <div hidden={previewing}>
    <Field
      {id}
      name="body"
      {label}
      hideLabel
      placeholder={label}
      {rows}
      bind:value
      onpaste={(event) => upload(pastedFiles(event), event)}
      ondragover={(event) => event.dataTransfer?.types.includes('Files') && event.preventDefault()}
      ondrop={(event) => upload([...(event.dataTransfer?.files ?? [])], event)}
    />
  </div>
  {#if preview && previewing}
    <div class="preview">
      {#if preview.html}<Prose html={preview.html} compact />{:else}<p class="muted">
          {t('composer:nothing')}
        </p>{/if}
    </div>
  {/if}
  <p class="hint" aria-live="polite">
    {#if uploading}{t('composer:uploading')}{:else}{t('composer:markdown')}
      <span class="needs-script">{t('composer:drop')}</span>{/if}
  </p>
</div>
{#each remarks as remark, index (index)}<Notice kind="warning">{remark}</Notice>{/each}
{#if failure()?.code === 'SECRET'}
  <Checkbox name="post_anyway" label={t('composer:post_anyway')} hint={t('composer:post_anyway_hint')} />
{/if}

<style>
  .editor {
    display: flex;
    flex-direction: column;
    gap: 0.375rem;
  }
  .tabs {
    gap: var(--space-4);
    border: 0;
  }
  .tabs > button {
    padding-block: var(--space-1);
  }
  .tools {
    display: flex;
  }
  .preview {
    min-height: 8rem;
    padding: var(--space-3);
    border: var(--border);
    border-radius: var(--radius);
  }
</style>
