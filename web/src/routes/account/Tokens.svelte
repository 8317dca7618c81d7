<script lang="ts">
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import { formatDate } from '$lib/format';
  import { t } from '$lib/i18n';
  import Pager from '$lib/ui/Pager.svelte';
  import GivenSpace from '$lib/forum/spaces/GivenSpace.svelte';
  import type { PageData } from './$types';
  import LastUse from './LastUse.svelte';

  let { tokens }: Pick<PageData, 'tokens'> = $props();
</script>

{#if tokens.items.length > 0}
  <ul class="card rows" aria-label={t('account:tokens')}>
    {#each tokens.items as { id, name, scope, mode, spaces, confined, expires_at, last_used_at } (id)}
      {const expired = $derived(expires_at !== null && Date.parse(expires_at) < Date.now())}
      <li class="spread">
        <div class="grow">
          <p>
            <span class="author">{name}</span> <span class="badge">{t(`account:scope.${scope}`)}</span>
            {#if mode}<span class="badge purple">{t(`connect:mode.${mode}`)}</span>{/if}
            <GivenSpace {spaces} {confined} />
          </p>
          <p class="meta">
            {#if expired}
              <span class="badge red">{t('account:expired')}</span>
            {:else if expires_at}
              <span>{t('account:expires', { date: formatDate(expires_at) })}</span>
            {/if}
            <LastUse at={last_used_at} />
          </p>
        </div>
        <div class="cluster">
          {#if !expired}
            <Confirm
              label={t('account:rotate')}
              question={t('account:rotate_question', { name })}
              action="?/rotate#mcp"
              values={{ id }}
              danger={false}
            />
          {/if}
          <Confirm
            label={t('account:revoke')}
            question={t('account:revoke_question', { name })}
            action="?/revoke#mcp"
            values={{ id }}
          >
            <Checkbox name="undo" label={t('account:then_undo')} hint={t('account:then_undo_hint')} />
          </Confirm>
        </div>
      </li>
    {/each}
  </ul>
{/if}
<Pager next={tokens.next_cursor} />
