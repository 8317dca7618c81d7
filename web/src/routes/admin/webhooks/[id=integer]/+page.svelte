<script lang="ts">
  import NewSecret from '$lib/delivery/NewSecret.svelte';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { placeLink } from '$lib/staff/moderation/place';
  import { here } from '$lib/query';
  import Empty from '$lib/ui/Empty.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Section from '$lib/ui/Section.svelte';
  import Table from '$lib/ui/Table.svelte';
  import Time from '$lib/ui/Time.svelte';
  import StateBadge from '../StateBadge.svelte';
  import WebhookFields from '../WebhookFields.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { webhook, items } = $derived(data.log);
  const columns = $derived([
    ...['event', 'state', 'answer', 'tries', 'when'].map((name) => t(`admin:webhooks.${name}`)),
    '',
  ]);
</script>

<Page
  title={new URL(webhook.url).host}
  crumbs={[{ href: '/admin/webhooks', label: t('admin:webhooks') }]}
  width="text"
  noindex
>
  <NewSecret />
  <Section title={t('admin:webhooks.deliveries')}>
    {#snippet actions()}
      <a class="button quiet small" href={here()} data-sveltekit-reload>{t('admin:webhooks.refresh')}</a>
      <ActionButton action="?/ping" class="button small">{t('admin:webhooks.ping')}</ActionButton>
    {/snippet}
    {#if items.length === 0}
      <Empty title={t('admin:webhooks.no_deliveries')} icon="plug" />
    {:else}
      <Table label={t('admin:webhooks.deliveries')} {columns}>
        {#each items as { id, post_id, comment_id, ...delivery } (id)}
          <tr class="nowrap">
            <td>
              <span class="mono small">{delivery.event}</span>
              {#if post_id}<a href={placeLink({ post_id, comment_id })}>#{post_id}</a>{/if}
            </td>
            <td>
              <StateBadge state={delivery.state} tried={delivery.attempts > 0} />
              {#if delivery.next_try_at && delivery.attempts > 0}
                <p class="muted small refusal">
                  {t('admin:webhooks.next_try')}
                  <Time value={delivery.next_try_at} format="datetime" />
                </p>
              {/if}
            </td>
            <td>
              {delivery.failure ? t(`admin:failure.${delivery.failure}`) : (delivery.response_status ?? '—')}
              {#if delivery.refusal}<p class="muted small refusal">{delivery.refusal}</p>{/if}
            </td>
            <td>{delivery.attempts}</td>
            <td><Time value={delivery.attempted_at ?? delivery.created_at} /></td>
            <td class="align-right">
              {#if delivery.state !== 'pending' || delivery.attempts > 0}
                <ActionButton action="?/retry" values={{ delivery_id: id }} class="button quiet small">
                  {t('admin:webhooks.retry')}
                </ActionButton>
              {/if}
            </td>
          </tr>
        {/each}
      </Table>
    {/if}
    <Pager next={data.log.next_cursor} />
  </Section>

  <Section title={t('admin:webhooks.settings')} card>
    <Form action="?/save" submit={t('site:save')}>
      <WebhookFields formats={data.formats} events={data.webhooks.events} {webhook} />
      <Checkbox
        name="active"
        label={t('admin:webhooks.active')}
        hint={t('admin:webhooks.active_hint')}
        checked={webhook.active}
      />
    </Form>
  </Section>
  <div class="cluster">
    {#if webhook.format === 'json'}<Confirm
        action="?/rotate"
        label={t('admin:webhooks.rotate')}
        question={t('admin:webhooks.rotate_question')}
        danger={false}
      />{/if}
    <Confirm
      action="?/delete"
      label={t('admin:webhooks.delete')}
      question={t('admin:webhooks.delete_question')}
    />
  </div>
</Page>

<style>
  .refusal {
    min-width: 10rem;
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
