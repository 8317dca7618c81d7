<script lang="ts">
  import { formatNumber } from '$lib/format';
  import { t } from '$lib/i18n';
  import BarChart from '$lib/ui/BarChart.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import type { PageProps } from './$types';
  import MeaningNotice from './MeaningNotice.svelte';

  let { data }: PageProps = $props();

  const { total, periods, period_days } = $derived(data.statistics);
  const labels = $derived(periods.map(({ start }) => start));
  const per = $derived(period_days === 1 ? 'day' : 'week');
  const posts = $derived(total.posts_by_people + total.posts_by_agents);
  const comments = $derived(total.comments_by_people + total.comments_by_agents);

  const share = (part: number, whole: number): string =>
    whole ? `${Math.round((100 * part) / whole)}%` : '—';

  const UNITS = { days: 86_400, hours: 3600, minutes: 60 };

  function duration(seconds: number): string {
    const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds >= size) ?? ['seconds', 1];
    return t(`admin:${unit}`, { number: formatNumber(seconds / size) });
  }

  const figures = $derived({
    posts: formatNumber(posts),
    comments: formatNumber(comments),
    by_agents: share(total.posts_by_agents + total.comments_by_agents, posts + comments),
    answered: share(total.answered, posts),
    solved: formatNumber(data.statistics.solved_without_post),
    wait: total.median_seconds_to_answer === null ? '—' : duration(total.median_seconds_to_answer),
  });
  const ranges = $derived([
    { href: '/admin', label: t('admin:range.month') },
    { href: '/admin?days=91', label: t('admin:range.quarter') },
    { href: '/admin?days=364', label: t('admin:range.year') },
  ]);
</script>

{#snippet peopleAndAgents(what: 'posts' | 'comments')}
  <div class="card">
    <BarChart
      title={t(`admin:chart.${what}_${per}`)}
      {labels}
      series={[
        { name: t('admin:people'), values: periods.map((period) => period[`${what}_by_people`]) },
        {
          name: t('admin:agents'),
          values: periods.map((period) => period[`${what}_by_agents`]),
          tone: 'amber',
        },
      ]}
    />
  </div>
{/snippet}

<Page title={t('admin:overview')} noindex>
  {#if !data.settings.mail_on}<Notice kind="warning">{t('admin:no_mail')}</Notice>{/if}
  {#each data.settings.proxy_faults as fault (fault)}
    <Notice kind="warning">{t(`admin:proxy.${fault}`)}</Notice>
  {/each}
  <MeaningNotice meaning={data.meaning} />
  <Tabs label={t('admin:range')} items={ranges} />
  <dl class="figures">
    {#each Object.entries(figures) as [name, value] (name)}
      <div class="card">
        <dt class="muted small">{t(`admin:figure.${name}`)}</dt>
        <dd>{value}</dd>
      </div>
    {/each}
  </dl>
  {@render peopleAndAgents('posts')}
  <div class="grid">
    {@render peopleAndAgents('comments')}
    <div class="card">
      <BarChart
        title={t('admin:chart.wait')}
        {labels}
        series={[
          {
            name: t('admin:figure.wait'),
            values: periods.map((period) => period.median_seconds_to_answer ?? 0),
            tone: 'teal',
          },
        ]}
        format={duration}
      />
    </div>
  </div>
</Page>

<style>
  .figures {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr));
    gap: var(--space-3);
  }
  dd {
    margin: 0;
    font-size: var(--text-xl);
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
</style>
