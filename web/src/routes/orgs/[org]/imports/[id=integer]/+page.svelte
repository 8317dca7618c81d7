<script lang="ts">
  import { api } from '$lib/api';
  import { t } from '$lib/i18n';
  import { isWorking, nameOf, poll } from '$lib/knowledge/imports/jobs';
  import Progress from '$lib/knowledge/imports/Progress.svelte';
  import ApproveAll from '$lib/knowledge/review/ApproveAll.svelte';
  import OutcomeBadge from '$lib/knowledge/review/OutcomeBadge.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  let job = $derived(data.job);
  const org = $derived(data.organization.slug);
  const working = $derived(isWorking(job));

  $effect(() => {
    if (working)
      return poll(
        (signal) => api('get_import', { job_id: data.job.job_id, org }, { signal }),
        (now) => (job = now),
      );
  });
</script>

<Page
  title={nameOf(job)}
  crumbs={[{ href: `/orgs/${org}/imports`, label: t('importing:title') }]}
  width="text"
  noindex
>
  <p class="meta" role="status">
    <Progress {job} />
    <Time value={job.created_at} />
    {#if working}<span class="without-script">{t('importing:reload')}</span>{/if}
  </p>
  {#each [...job.errors, ...job.warnings] as { message, url }, index (index)}
    <Notice kind={job.state === 'failed' && index === 0 ? 'error' : 'warning'}>
      {#if url}<p class="mono small">{url}</p>{/if}
      <p>{message}</p>
    </Notice>
  {/each}

  {#if job.proposals.length > 0}
    {#if !working && data.organization.scopes.includes('approve')}<ApproveAll
        proposals={job.proposals}
      />{/if}
    <ul class="card rows">
      {#each job.proposals as { proposal_id, title, path, base_version, outcome } (proposal_id)}
        <li>
          <div class="spread">
            <a class="plain strong" href="/orgs/{org}/reviews/{proposal_id}">{title}</a>
            <OutcomeBadge {outcome} />
          </div>
          <p class="meta">
            <span class="mono">{path}</span>
            <span>
              {base_version === 0 ? t('review:new_document') : t('review:against', { version: base_version })}
            </span>
          </p>
        </li>
      {/each}
    </ul>
  {:else if job.state === 'done'}
    <Empty title={t('importing:nothing_new')} icon="check-circle">
      {t(
        job.errors.length + job.warnings.length > 0
          ? 'importing:nothing_new_but'
          : 'importing:nothing_new_hint',
      )}
    </Empty>
  {/if}
</Page>

<style>
  li {
    overflow-wrap: anywhere;
  }
</style>
