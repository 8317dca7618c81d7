<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Avatar from '$lib/ui/Avatar.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageData } from './$types';

  let { account, providers }: Pick<PageData, 'account' | 'providers'> = $props();
</script>

<Section title={t('account:picture')} card>
  <div class="picture">
    <Avatar of={account} size="large" />
    <Form action="?/picture" enctype="multipart/form-data" reset>
      <Field
        name="file"
        type="file"
        accept="image/*"
        label={t('account:picture')}
        hideLabel
        hint={t('account:picture_hint')}
        required
      />
      <div class="cluster">
        <button class="button">{t('account:picture_upload')}</button>
        {#each providers as { id, name } (id)}
          <button class="button" formaction="?/takePicture" formnovalidate name="provider" value={id}>
            {t('account:picture_take', { name })}
          </button>
        {/each}
        {#if account.avatar_url}
          <button class="button quiet" formaction="?/removePicture" formnovalidate>
            {t('account:picture_remove')}
          </button>
        {/if}
      </div>
    </Form>
  </div>
</Section>

<style>
  .picture {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--space-4);
  }
</style>
