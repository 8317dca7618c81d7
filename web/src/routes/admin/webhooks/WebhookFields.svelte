<script lang="ts">
  import type { Result } from '$lib/api';
  import Choices from '$lib/forms/Choices.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { kindNames } from '$lib/forum/posts/labels';
  import { t } from '$lib/i18n';
  import { shell } from '$lib/shell/data';
  import { hasSpaces, spaceOptions } from '$lib/forum/spaces/spaces';

  interface Props {
    formats: readonly string[];
    events: string[];
    webhook?: Result<'webhook_update'>;
  }

  let { formats, events, webhook }: Props = $props();
</script>

<div class="stack fields">
  <Field
    name="format"
    label={t('admin:webhooks.format')}
    options={formats.map((value) => ({ value, label: t(`admin:webhooks.format.${value}`) }))}
    value={webhook?.format}
  />
  <Field
    name="url"
    type="url"
    label={t('admin:webhooks.url')}
    placeholder="https://"
    value={webhook?.url}
    required
  />
  <div class="for-signing">
    <Field
      name="secret"
      label={t('admin:webhooks.bot_secret')}
      hint={t(webhook ? 'admin:webhooks.bot_secret_kept' : 'admin:webhooks.bot_secret_hint')}
      autocomplete="off"
    />
  </div>
  <div class="for-chat">
    <Field
      name="locale"
      label={t('admin:webhooks.locale')}
      options={shell().languages.map(({ code, name }) => ({ value: code, label: name }))}
      value={webhook?.locale ?? shell().locale}
    />
  </div>
  <div class="grid">
    <Choices
      name="events"
      label={t('admin:webhooks.events')}
      options={events.map((value) => ({ value, label: `${t(`admin:event.${value}`)} · ${value}` }))}
      value={webhook?.events ?? ['post.created']}
    />
    <Choices
      name="kinds"
      label={t('admin:webhooks.kinds')}
      options={kindNames.map((value) => ({ value, label: t(`site:kind.${value}`) }))}
      value={webhook?.kinds ?? []}
    />
  </div>
  {#if hasSpaces()}<Choices
      name="spaces"
      label={t('admin:webhooks.spaces')}
      options={spaceOptions()}
      value={webhook?.spaces ?? []}
    />{/if}
  <Field
    name="tags"
    label={t('admin:webhooks.tags')}
    hint={t('admin:webhooks.tags_hint')}
    value={webhook?.tags.join(', ')}
  />
</div>

<style>
  .grid {
    align-items: start;
  }
  /* Only what the chosen format needs is shown, with no script. A refused secret stays, to be cleared. */
  .fields:has(:global(option[value='json']:checked)) .for-chat,
  .fields:not(
      :has(
        :global(option:is([value='feishu'], [value='dingtalk']):checked),
        :global([name='secret'][aria-invalid])
      )
    )
    .for-signing {
    display: none;
  }
</style>
