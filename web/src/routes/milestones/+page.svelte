<script lang="ts">
  import { page } from '$app/state';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import PlanTabs from '$lib/forum/milestones/PlanTabs.svelte';
  import Progress from '$lib/forum/milestones/Progress.svelte';
  import { milestoneLink } from '$lib/forum/posts/links';
  import { t } from '$lib/i18n';
  import { withQuery } from '$lib/query';
  import { isStaff } from '$lib/shell/data';
  import Empty from '$lib/ui/Empty.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Section from '$lib/ui/Section.svelte';
  import SpaceLabel from '$lib/forum/spaces/SpaceLabel.svelte';
  import MilestoneSpace from '$lib/forum/spaces/MilestoneSpace.svelte';
  import { spaceIn } from '$lib/forum/spaces/spaces';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const released = $derived(page.url.searchParams.get('released') === 'true');
</script>

<Page title={t(released ? 'milestones:released' : 'milestones:title')} description={t('milestones:lead')}>
  {#snippet actions()}
    <a class="button" href={withQuery({ released: !released })}>
      {t(released ? 'milestones:coming' : 'milestones:released')}
    </a>
  {/snippet}
  <PlanTabs />
  <div class={{ 'with-aside': isStaff() }}>
    <div class="stack">
      {#if data.items.length > 0}
        <ul class="card rows">
          {#each data.items as milestone (milestone.name)}
            <li class="stack tight">
              <h2><a class="plain" href={milestoneLink(milestone.name)}>{milestone.name}</a></h2>
              {#if milestone.space}<p class="meta"><SpaceLabel slug={milestone.space} /></p>{/if}
              <Progress {milestone} />
            </li>
          {/each}
        </ul>
      {:else}
        <Empty title={t('milestones:none')} icon="flag" />
      {/if}
      <Pager next={data.next_cursor} />
    </div>
    {#if isStaff()}
      <div>
        <Section title={t('milestones:new')} card>
          <Form action="?/create" submit={t('milestones:create')}>
            <Field name="name" label={t('milestones:name')} maxlength={100} required />
            <Field name="due_on" type="date" label={t('milestones:due_on')} />
            <MilestoneSpace value={spaceIn(page.url)} />
          </Form>
        </Section>
      </div>
    {/if}
  </div>
</Page>

<style>
  h2 {
    overflow-wrap: anywhere;
  }
</style>
