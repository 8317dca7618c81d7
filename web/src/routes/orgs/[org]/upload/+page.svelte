<script lang="ts">
  import { beforeNavigate } from '$app/navigation';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { crumbsTo, folderLink } from '$lib/knowledge/orgs/addresses';
  import { labelled } from '$lib/knowledge/orgs/choices';
  import { isClutter, isMarkdown } from '$lib/knowledge/orgs/file-names';
  import type { Uploaded } from '$lib/knowledge/orgs/types';
  import { batchesOf, droppedOf, pickedOf, sendBatch, type Picked } from '$lib/knowledge/orgs/upload';
  import UploadReport from '$lib/knowledge/orgs/UploadReport.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data, form }: PageProps = $props();

  const { slug: org, scopes, classifications } = $derived(data.organization);
  let dropped = $state.raw<Picked[]>([]);
  let sent = $state.raw<Uploaded[]>();
  let total = $state(0);
  let busy = $state(false);
  const uploaded = $derived(sent ?? (form && 'uploaded' in form ? form.uploaded : undefined));

  async function send(event: SubmitEvent & { currentTarget: HTMLFormElement }): Promise<void> {
    event.preventDefault();
    if (busy) return;
    const element = event.currentTarget;
    const inputs = [...element.querySelectorAll<HTMLInputElement>('[type=file]')];
    const picked = [...dropped, ...inputs.flatMap(({ files }) => pickedOf(files ?? []))].filter(
      ({ path }) => !isClutter(path),
    );
    [busy, total] = [true, picked.length];
    sent = picked.filter(({ path }) => !isMarkdown(path)).map(({ path }) => ({ path, outcome: 'skipped' }));
    for (const batch of batchesOf(picked.filter(({ path }) => isMarkdown(path))))
      sent = [...sent, ...(await sendBatch(element, batch))];
    for (const input of inputs) input.value = '';
    [busy, dropped] = [false, []];
  }

  async function drop(event: DragEvent): Promise<void> {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    dropped = await droppedOf(event.dataTransfer);
  }

  beforeNavigate(({ cancel }) => busy && cancel());
</script>

<svelte:window
  ondragover={(event) => event.dataTransfer?.types.includes('Files') && event.preventDefault()}
  ondrop={drop}
/>

<Page
  title={t('orgs-documents:upload_title')}
  description={t(
    scopes.includes('approve') ? 'orgs-documents:upload_lead' : 'orgs-documents:upload_lead_writer',
  )}
  crumbs={crumbsTo(org, data.folder && `${data.folder}/`, t('orgs:nav.documents'))}
  width="text"
  noindex
>
  <form class="card stack" method="POST" enctype="multipart/form-data" onsubmit={send}>
    <div class="stack zone">
      <p class="muted needs-script" aria-live="polite">
        <Icon name="upload" />
        {dropped.length > 0
          ? t('orgs-documents:dropped', { count: dropped.length })
          : t('orgs-documents:drop')}
      </p>
      <div class="grid">
        <Field
          name="files"
          type="file"
          label={t('orgs-documents:files')}
          accept=".md,.mdx,.markdown"
          multiple
        />
        <Field name="files" type="file" label={t('orgs-documents:a_folder')} webkitdirectory />
      </div>
    </div>
    <div class="grid">
      <Field
        name="folder"
        label={t('orgs-documents:into')}
        hint={t('orgs-documents:into_hint')}
        value={data.folder}
      />
      <Field
        name="classification"
        label={t('orgs-documents:classification')}
        hint={t('orgs-documents:classification_hint')}
        options={[
          { value: '', label: t('orgs-documents:as_stated') },
          ...labelled('classification', classifications),
        ]}
      />
    </div>
    <button class="button primary" aria-disabled={busy}>{t('orgs-documents:upload')}</button>
  </form>

  <div class="stack tight" role="status">
    {#if busy}
      <label for="progress">{t('orgs-documents:progress', { done: sent?.length, total })}</label>
      <progress id="progress" max={total} value={sent?.length}></progress>
    {:else if uploaded}
      <p class="spread">
        <strong>
          {t(uploaded.length > 0 ? 'orgs-documents:finished' : 'orgs-documents:nothing_chosen')}
        </strong>
        <a href={folderLink(org, data.folder)}>{t('orgs-documents:to_documents')}</a>
      </p>
    {/if}
  </div>
  {#if uploaded?.length}<UploadReport {org} {uploaded} />{/if}
</Page>

<style>
  .zone {
    padding: var(--space-4);
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-lg);
  }
  progress {
    width: 100%;
    accent-color: var(--accent);
  }
</style>
