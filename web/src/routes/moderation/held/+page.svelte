<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { placeValues } from '$lib/staff/moderation/place';
  import QueueItem from '$lib/staff/moderation/QueueItem.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page title={t('moderation:held')} description={t('moderation:held_lead')} width="text" noindex>
  {#each data.held.items as item (item.url)}
    <QueueItem {item} text={item.body}>
      {#snippet facts()}<Time value={item.created_at} />{/snippet}
      <div class="cluster">
        <ActionButton action="?/restore" values={placeValues(item)} class="button primary">
          {t('post-tools:approve')}
        </ActionButton>
        <Confirm
          label={t('post-tools:reject')}
          question={t('post-tools:hide_lead')}
          action="?/hide"
          values={placeValues(item)}
          class="button"
        >
          <Field name="reason" label={t('moderation:reason_told')} />
        </Confirm>
      </div>
    </QueueItem>
  {:else}
    <Empty title={t('moderation:none_held')} icon="check-circle" />
  {/each}
  <Pager next={data.held.next_cursor} />
</Page>

<style>
  .cluster {
    align-items: start;
  }
</style>
