<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import { languageName } from '$lib/i18n/names';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Time from '$lib/ui/Time.svelte';
  import Decision from './Decision.svelte';
  import Discussion from './Discussion.svelte';
  import Hunks from './Hunks.svelte';
  import { followProposal } from './live';
  import OutcomeBadge from './OutcomeBadge.svelte';
  import Proposer from './Proposer.svelte';
  import Situation from './Situation.svelte';
  import type { Proposal } from './types';

  let { org, proposal }: { org: string; proposal: Proposal } = $props();

  const id = $derived(proposal.proposal_id);
  const open = $derived(proposal.outcome === 'open');
  const queue = $derived(page.url.pathname.replace(/\/\d+$/, ''));

  $effect(() => (open ? followProposal(org, id, () => proposal) : undefined));
</script>

<Page title={proposal.title} crumbs={[{ href: queue, label: t('review:back') }]} noindex>
  {#snippet actions()}
    {#if proposal.document_url}
      <a class="button small" href={proposal.document_url}><Icon name="file" />{t('review:document')}</a>
    {/if}
  {/snippet}

  <div class="stack tight about">
    <p class="meta">
      <OutcomeBadge outcome={proposal.outcome} />
      <span class="mono">{proposal.path}</span>
      {#if proposal.locale}<span class="badge">{languageName(proposal.locale)}</span>{/if}
      <span>
        {proposal.base_version === 0
          ? t('review:new_document')
          : t('review:against', { version: proposal.base_version })}
      </span>
      {#if org !== 'manual'}<span class="badge">
          {t(`orgs:classification.${proposal.classification}`)}
        </span>{/if}
      <Proposer {proposal} />
      <Time value={proposal.created_at} />
    </p>
    {#if proposal.source}<p class="small muted">{t('review:source', { source: proposal.source })}</p>{/if}
    {#if proposal.note}<p class="reason">{proposal.note}</p>{/if}
  </div>
  <Situation {proposal} />

  {#key id}
    <div class="with-aside">
      <section class="stack">
        <h2 class="visually-hidden">{t('review:proposed')}</h2>
        {#if open && proposal.can_review}<Decision {proposal} />{:else}<Hunks {proposal} />{/if}
      </section>
      <Discussion {proposal} />
    </div>
  {/key}
</Page>

<style>
  .about {
    margin-top: calc(-1 * var(--space-3));
    overflow-wrap: anywhere;
  }
  .reason {
    max-width: 48rem;
    white-space: pre-wrap;
  }
  @media (min-width: 56rem) {
    .with-aside {
      grid-template-columns: minmax(0, 1fr) 21rem;
      column-gap: var(--space-6);
    }
  }
</style>
