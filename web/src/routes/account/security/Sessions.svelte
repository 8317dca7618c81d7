<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import Pager from '$lib/ui/Pager.svelte';
  import Section from '$lib/ui/Section.svelte';
  import LastUse from '../LastUse.svelte';
  import type { PageData } from './$types';

  let { sessions }: Pick<PageData, 'sessions'> = $props();
</script>

<Section title={t('account:sessions')} description={t('account:sessions_lead')}>
  {#snippet actions()}
    {#if sessions.items.some(({ current }) => !current)}
      <ActionButton action="?/end" class="button small">{t('account:end_others')}</ActionButton>
    {/if}
  {/snippet}
  <ul class="card rows" aria-label={t('account:sessions')}>
    {#each sessions.items as { id, browser, system, address, current, last_used_at } (id)}
      <li class="spread">
        <div class="grow">
          <p class="author">
            {[browser, system].filter(Boolean).join(' · ') || t('account:unknown_browser')}
          </p>
          <p class="meta"><span>{address}</span><LastUse at={last_used_at} /></p>
        </div>
        {#if current}
          <span class="badge green">{t('account:this_browser')}</span>
        {:else}
          <ActionButton action="?/end" values={{ id }} class="button small">{t('account:end')}</ActionButton>
        {/if}
      </li>
    {/each}
  </ul>
  <Pager next={sessions.next_cursor} />
</Section>
