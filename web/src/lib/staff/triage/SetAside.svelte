<!-- Offered only while the inbox holds old posts, as it does after an import. -->
<script lang="ts">
  import { page } from '$lib/host';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { withQuery } from '$lib/query';
  import Notice from '$lib/ui/Notice.svelte';

  /** When the post on the desk was last active. */
  let { activeAt }: { activeAt?: string } = $props();

  const OLD_AFTER_DAYS = 30;
  const before = new Date(Date.now() - OLD_AFTER_DAYS * 86_400_000).toISOString().slice(0, 10);

  const query = $derived(page.url.searchParams);
  const action = '?/setAside';
  const values = $derived({
    kind: query.get('kind') ?? '',
    tag: query.get('tag') ?? '',
    space: query.get('space') ?? '',
    next: withQuery({ post: null, done: null, aside: null, before: null }),
  });
  const count = $derived(Number(query.get('aside')));
</script>

{#if query.has('aside') && !query.has('post') && !query.has('done')}
  <Notice kind="success">
    <div class="cluster">
      {t('triage:aside.done', { count })}
      {#if count > 0}
        <ActionButton
          {action}
          values={{ ...values, before: query.get('before') ?? '', aside: false }}
          class="button small"
        >
          {t('triage:aside.undo')}
        </ActionButton>
      {/if}
    </div>
  </Notice>
{/if}
{#if activeAt && activeAt < before}
  <div>
    <Confirm
      label={t('triage:aside')}
      question={t('triage:aside.question')}
      confirm={t('triage:aside.confirm')}
      danger={false}
      {action}
      {values}
    >
      <Field name="before" type="date" label={t('triage:aside.before')} value={before} required />
    </Confirm>
  </div>
{/if}
