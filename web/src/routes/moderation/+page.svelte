<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import MemberLink from '$lib/staff/moderation/MemberLink.svelte';
  import OutcomeBadge from '$lib/staff/moderation/OutcomeBadge.svelte';
  import { placeLink, placeValues } from '$lib/staff/moderation/place';
  import QueueItem from '$lib/staff/moderation/QueueItem.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { items } = $derived(data.reports);
  // One decision settles every pending report of a text, so they are shown together.
  const firsts = $derived(
    items.filter((report) => items.find((other) => placeLink(other) === placeLink(report)) === report),
  );
  const tabs = $derived([
    { href: '/moderation', label: t('post-tools:outcome.pending') },
    { href: '/moderation?resolved=true', label: t('moderation:resolved') },
  ]);
</script>

<Page title={t('moderation:reports')} description={t('moderation:reports_lead')} width="text" noindex>
  <Tabs label={t('moderation:reports')} items={tabs} />
  {#each firsts as first (first.id)}
    <QueueItem item={first} text={first.excerpt}>
      {#snippet facts()}{#if first.hidden}<span class="badge gray">
            {t('moderation:hidden')}
          </span>{/if}{/snippet}
      <ul class="stack tight">
        {#each items.filter((other) => placeLink(other) === placeLink(first)) as report (report.id)}
          <li>
            <p class="meta">
              <span class="badge red"><Icon name="flag" />{t(`post-tools:reason.${report.reason}`)}</span>
              <MemberLink member={report.reporter} /><Time value={report.created_at} />
            </p>
            {#if report.details}<p class="small">{report.details}</p>{/if}
            {#if report.outcome !== 'pending'}
              <p class="meta">
                <OutcomeBadge outcome={report.outcome} /><MemberLink member={report.resolver} />{report.note}
              </p>
            {/if}
          </li>
        {/each}
      </ul>
      {#if first.outcome === 'pending'}
        <div class="decision">
          <Form
            action="?/resolve"
            key={first.id}
            values={{ report_id: first.id, ...placeValues(first) }}
            class="stack tight"
          >
            <Field
              name="note"
              label={t('moderation:note')}
              placeholder={t('moderation:note')}
              rows={1}
              hideLabel
            />
            <Field
              name="reason"
              label={t('moderation:reason_for_author')}
              placeholder={t('moderation:reason_for_author')}
              hideLabel
            />
            <div class="cluster">
              <button class="button danger" formaction="?/hide">
                <Icon name="eye-off" />{t('post-tools:hide')}
              </button>
              <button class="button" name="outcome" value="dismissed">{t('moderation:dismiss')}</button>
              <button class="button" name="outcome" value="action_taken">{t('moderation:dealt_with')}</button>
            </div>
          </Form>
        </div>
      {/if}
    </QueueItem>
  {:else}
    <Empty title={t('moderation:no_reports')} icon="check-circle" />
  {/each}
  <Pager next={data.reports.next_cursor} />
</Page>

<style>
  li {
    display: grid;
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }
  .decision {
    margin-top: var(--space-1);
    padding-top: var(--space-3);
    border-top: var(--border);
  }
</style>
