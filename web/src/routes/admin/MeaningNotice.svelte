<script lang="ts">
  import type { Result } from '$lib/api';
  import { formatNumber } from '$lib/format';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';

  let { meaning }: { meaning: Result<'meaning_status'> } = $props();

  const stage = $derived(meaning.state === 'indexing' && meaning.done === 0 ? 'starting' : meaning.state);
  const figures = $derived({
    megabytes: meaning.download_megabytes,
    host: meaning.download_from,
    done: formatNumber(meaning.done),
    total: formatNumber(meaning.total),
    problem: meaning.problem ?? '',
  });
</script>

{#if meaning.state !== 'ready' || !meaning.in_settings}
  <Notice kind={meaning.state === 'failing' ? 'warning' : 'info'}>
    <div class="stack tight">
      <p>
        {t(`admin:meaning.${stage}`, figures)}
        <a href="/docs/operate/meaning">{t('admin:meaning.how')}</a>
      </p>
      {#if meaning.state === 'off'}
        <Confirm
          action="?/meaning"
          values={{ on: 'true' }}
          label={t('admin:meaning.turn_on')}
          question={t('admin:meaning.question', figures)}
          confirm={t('admin:meaning.download')}
          danger={false}
        />
      {:else if !meaning.in_settings}
        <ActionButton action="?/meaning" values={{ on: 'false' }} class="button small">
          {t('admin:meaning.turn_off')}
        </ActionButton>
      {/if}
    </div>
  </Notice>
{/if}
