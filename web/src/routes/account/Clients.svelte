<script lang="ts">
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import { t } from '$lib/i18n';
  import Pager from '$lib/ui/Pager.svelte';
  import Section from '$lib/ui/Section.svelte';
  import GivenSpace from '$lib/forum/spaces/GivenSpace.svelte';
  import type { PageData } from './$types';
  import LastUse from './LastUse.svelte';

  let { clients }: Pick<PageData, 'clients'> = $props();
</script>

<Section id="clients" title={t('account:clients')} description={t('account:clients_lead')}>
  <ul class="card rows" aria-label={t('account:clients')}>
    {#each clients.items as { id, name, destination, endpoint, scopes, mode, spaces, confined, organization, collection, last_used_at } (id)}
      <li class="spread">
        <div class="grow">
          <p>
            <span class="author">{name}</span>
            <span class="badge">{scopes.map((scope) => t(`account:can.${scope}`)).join(' · ')}</span>
            {#if mode}<span class="badge purple">{t(`connect:mode.${mode}`)}</span>{/if}
            <GivenSpace {spaces} {confined} />
          </p>
          <p class="meta">
            <span class="mono">{decodeURI(endpoint)}</span>
            {#if organization}<span>
                {collection ? `${organization} / ${collection}` : organization}
              </span>{/if}
            <span>{destination}</span>
            <LastUse at={last_used_at} />
          </p>
        </div>
        <Confirm
          label={t('account:revoke')}
          question={t('account:revoke_question', { name })}
          action="?/disconnect#clients"
          values={{ id }}
        >
          <Checkbox name="undo" label={t('account:then_undo')} hint={t('account:then_undo_hint')} />
        </Confirm>
      </li>
    {:else}
      <li class="muted">{t('account:no_clients')}</li>
    {/each}
  </ul>
  <Pager next={clients.next_cursor} parameter="clients" />
</Section>

<style>
  .meta {
    overflow-wrap: anywhere;
  }
</style>
