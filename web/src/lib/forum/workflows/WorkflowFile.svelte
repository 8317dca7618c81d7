<!-- The file to share, and what will be replaced in it. Without a script all of that is, and the post lists it. -->
<script lang="ts">
  import { api, messageOf } from '$lib/api';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';

  const SHOWN_CHARACTERS = 64;

  let file = $state<File>();

  /** A value is kept or replaced wherever it stands, so each is listed once. */
  async function findingsIn(picked: File): Promise<{ value: string; kind: string; path: string }[]> {
    const { redactions } = await api('workflow_share_preview', { workflow: await picked.text() });
    return [...new Map(redactions.map((found) => [found.value, found])).values()];
  }
</script>

<div onchange={({ target }) => (file = (target as HTMLInputElement).files?.[0])}>
  <Field
    name="workflow"
    type="file"
    accept=".json,application/json"
    label={t('composer:workflow')}
    hint={t('composer:workflow_hint')}
    required
  />
</div>
{#if file}
  {#await findingsIn(file) then findings}
    {#if findings.length > 0}
      <fieldset class="stack tight">
        <legend class="strong">{t('workflows:to_replace')}</legend>
        <p class="hint">{t('workflows:keep_hint')}</p>
        {#each findings as { value, kind, path } (value)}
          <label class="choice">
            <input type="checkbox" name="keep" {value} disabled={kind === 'stoa_token'} />
            <span>
              {t('workflows:keep')}
              <span class="mono">{value.slice(0, SHOWN_CHARACTERS)}{value[SHOWN_CHARACTERS] ? '…' : ''}</span>
              <span class="hint">{t(`workflows:kind.${kind}`)} · {path}</span>
            </span>
          </label>
        {/each}
      </fieldset>
    {:else}
      <p class="hint">{t('workflows:none_replaced')}</p>
    {/if}
  {:catch error}
    <Notice kind="error">{messageOf(error)}</Notice>
  {/await}
{/if}

<style>
  label {
    overflow-wrap: anywhere;
  }
</style>
