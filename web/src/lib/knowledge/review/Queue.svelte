<script lang="ts">
  import { page } from '$lib/host';
  import type { Arguments } from '$lib/api';
  import { t } from '$lib/i18n';
  import { languageName } from '$lib/i18n/names';
  import { withQuery } from '$lib/query';
  import Empty from '$lib/ui/Empty.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Time from '$lib/ui/Time.svelte';
  import ApproveAll from './ApproveAll.svelte';
  import OutcomeBadge from './OutcomeBadge.svelte';
  import Proposer from './Proposer.svelte';
  import type { Queue } from './types';

  let { queue, status }: { queue: Queue; status: string } = $props();

  const TABS: Arguments<'proposal_list'>['status'][] = ['open', 'settled', 'rejected'];
</script>

<nav class="cluster" aria-label={t('review:filter')}>
  {#each TABS as choice (choice)}
    <a
      class="tag"
      href={withQuery({ status: choice === 'open' ? null : choice, cursor: null })}
      aria-current={choice === status ? 'true' : undefined}
    >
      {t(`review:filter.${choice}`)}
    </a>
  {/each}
</nav>

{#if queue.items.length > 0}
  <ul class="card rows">
    {#each queue.items as proposal (proposal.proposal_id)}
      <li>
        <div class="spread">
          <a class="plain strong" href="{page.url.pathname}/{proposal.proposal_id}">{proposal.title}</a>
          <span class="meta">
            {#if proposal.message_count > 0}
              <span><Icon name="comment" /> {t('review:messages', { count: proposal.message_count })}</span>
            {/if}
            <span>
              {proposal.base_version === 0
                ? t('review:new_document')
                : t('review:changes', { count: proposal.hunk_count })}
            </span>
            {#if status !== 'open'}<OutcomeBadge outcome={proposal.outcome} />{/if}
          </span>
        </div>
        <p class="meta">
          <span class="mono">{proposal.path}</span>
          {#if proposal.locale}<span class="badge">{languageName(proposal.locale)}</span>{/if}
          <Proposer {proposal} />
          <Time value={proposal.created_at} />
        </p>
        {#if proposal.note}<p class="small muted truncate">{proposal.note}</p>{/if}
      </li>
    {/each}
  </ul>
  {#if queue.can_review}<ApproveAll proposals={queue.items} />{/if}
  <Pager next={queue.next_cursor} />
{:else}
  <Empty title={t(status === 'open' ? 'review:none_open' : 'review:none')} icon="check-circle" />
{/if}

<style>
  li {
    overflow-wrap: anywhere;
  }
  li > p {
    margin-top: 2px;
  }
</style>
