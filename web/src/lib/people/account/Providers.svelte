<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';

  interface Props {
    providers: { id: string; name: string }[];
    next: string;
    invitation?: string;
    /** There is no password form above them. */
    alone?: boolean;
  }

  let { providers, next, invitation = '', alone }: Props = $props();
</script>

{#if providers.length > 0}
  <div class="stack tight">
    {#if !alone}<p class="or small muted">{t('sign-in:or')}</p>{/if}
    {#each providers as { id, name } (id)}
      <ActionButton
        action={withAction('outside')}
        values={{ provider: id, next, invitation }}
        class={['button wide', { primary: alone }]}
      >
        {t('sign-in:continue_with', { name })}
      </ActionButton>
    {/each}
  </div>
{/if}

<style>
  .or {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    margin-bottom: var(--space-2);
  }
  .or::before,
  .or::after {
    content: '';
    flex: 1;
    border-top: var(--border);
  }
</style>
