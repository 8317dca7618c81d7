<script lang="ts">
  import { formatDate, formatNumber } from '$lib/format';
  import { t } from '$lib/i18n';
  import { withQuery } from '$lib/query';
  import BarChart from '$lib/ui/BarChart.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Table from '$lib/ui/Table.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import type { Tone } from '$lib/ui/types';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const TONES: Tone[] = ['blue', 'amber', 'green', 'purple'];

  const { days, tools } = $derived(data.usage);
  const periods = $derived(
    [7, 30, 90].map((count) => ({
      href: withQuery({ days: count }),
      label: t('orgs-collections:last_days', { count }),
      current: count === days.length,
    })),
  );
  const series = $derived.by(() => {
    const named = tools
      .slice(0, TONES.length)
      .map(({ tool, calls }, rank) => ({ name: tool, values: calls, tone: TONES[rank] }));
    const rest = tools.slice(TONES.length);
    const values = days.map((_, day) => rest.reduce((sum, { calls }) => sum + (calls[day] ?? 0), 0));
    return rest.length > 0
      ? [...named, { name: t('orgs-collections:others'), values, tone: 'gray' as const }]
      : named;
  });
</script>

<Page
  title={t('orgs-collections:usage_title', { name: data.collection.name })}
  description={t('orgs-collections:usage_lead')}
  noindex
>
  <Tabs label={t('orgs-collections:period')} items={periods} />
  {#if tools.length === 0}
    <Empty icon="chart" title={t('orgs-collections:no_usage')} />
  {:else}
    <div class="card">
      <BarChart
        title={t('orgs-collections:calls_by_day')}
        labels={days.map((day) => formatDate(`${day}T12:00:00`))}
        {series}
      />
    </div>
    <Table
      label={t('orgs-collections:calls_by_tool')}
      columns={['tool', 'today', 'in_period'].map((name) => t(`orgs-collections:${name}`))}
    >
      {#each tools as { tool, total, calls } (tool)}
        <tr>
          <th scope="row" class="mono">{tool}</th>
          <td>{formatNumber(calls.at(-1) ?? 0)}</td>
          <td>{formatNumber(total)}</td>
        </tr>
      {/each}
    </Table>
  {/if}
</Page>
