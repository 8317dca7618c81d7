<!-- It names the proposals that the page showed, so that none which came later is published unseen. -->
<script lang="ts">
  import Confirm from '$lib/forms/Confirm.svelte';
  import { t } from '$lib/i18n';

  let { proposals }: { proposals: { proposal_id: number; outcome: string }[] } = $props();

  const open = $derived(proposals.filter(({ outcome }) => outcome === 'open'));
</script>

{#if open.length > 1}
  <div>
    <Confirm
      action="?/approve_all"
      class="button"
      danger={false}
      label={t('review:approve_all', { total: open.length })}
      question={t('review:approve_all_question')}
      values={{ proposal_ids: open.map(({ proposal_id }) => proposal_id).join(' ') }}
    />
  </div>
{/if}
