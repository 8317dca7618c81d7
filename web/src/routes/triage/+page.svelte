<script lang="ts">
  import { kindNames } from '$lib/forum/posts/labels';
  import { following } from '$lib/forms/following.svelte';
  import { t } from '$lib/i18n';
  import { withQuery } from '$lib/query';
  import Desk from '$lib/staff/triage/Desk.svelte';
  import { pressShortcut } from '$lib/staff/triage/keys';
  import Queue from '$lib/staff/triage/Queue.svelte';
  import SetAside from '$lib/staff/triage/SetAside.svelte';
  import Suggestions from '$lib/staff/triage/Suggestions.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Section from '$lib/ui/Section.svelte';
  import SpaceMenu from '$lib/forum/spaces/SpaceMenu.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { current, filters, done } = $derived(data);
  const tag = following(() => filters.tag ?? '');
  const isFiltered = $derived(Boolean(filters.kind ?? filters.tag ?? filters.space));
</script>

<svelte:window onkeydown={pressShortcut} />

{#if data.suggestions.length > 0 && !filters.needs_info}
  <Section title={t('triage:from_agents')}>
    {#snippet actions()}
      <a href="/triage/suggestions">{t('triage:review_all', { count: data.counts.suggestions })}</a>
    {/snippet}
    <Suggestions suggestions={data.suggestions} />
  </Section>
{/if}

<div class="inbox">
  <div class="work stack tight">
    {#if !filters.needs_info}<SetAside activeAt={current?.thread.post.last_activity_at} />{/if}
    {#if current}
      {#key `${current.post_id} ${done}`}<Desk
          {current}
          choices={data.choices}
          attempt={data.attempt}
        />{/key}
    {:else}
      <Empty title={t(filters.needs_info ? 'triage:nobody_awaited' : 'triage:empty')} icon="check-circle">
        {t(isFiltered ? 'triage:empty_filtered' : 'triage:empty_hint')}
      </Empty>
    {/if}
    <p class="meta">
      <span role="status">
        {#if done}
          <span class="green"><Icon name="check" /></span>
          {t('triage:saved', { id: done })}
          <a href={withQuery({ post: done, done: null })} aria-keyshortcuts="u">{t('triage:back')}</a>
        {/if}
      </span>
      {#if current}<span class="needs-script keys">{t('triage:keys')}</span>{/if}
    </p>
  </div>
  <div class="rail stack tight">
    <SpaceMenu trackers align="start" address={(space) => withQuery({ space, post: null, done: null })} />
    <form class="filters" action="/triage" aria-label={t('triage:filter')}>
      {#if filters.needs_info}<input type="hidden" name="needs_info" value="true" />{/if}
      {#if filters.space}<input type="hidden" name="space" value={filters.space} />{/if}
      <select name="kind" aria-label={t('fields:kind')} value={filters.kind ?? ''}>
        <option value="">{t('fields:kind')}</option>
        {#each kindNames as kind (kind)}<option value={kind}>{t(`site:kind.${kind}`)}</option>{/each}
      </select>
      <input
        name="tag"
        aria-label={t('triage:tag')}
        placeholder={t('triage:tag')}
        bind:value={tag.value}
        list="stoa-tags"
        autocomplete="off"
      />
      <datalist id="stoa-tags">
        {#each data.tags as { name } (name)}<option value={name}></option>{/each}
      </datalist>
      <button class="button square" aria-label={t('triage:filter')}><Icon name="filter" /></button>
    </form>
    {#if current}<Queue {current} />{/if}
  </div>
</div>

<style>
  .inbox {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-3);
  }
  .filters {
    display: grid;
    grid-template-columns: minmax(0, 6fr) minmax(0, 5fr) auto;
    gap: var(--space-1);
  }
  @media (min-width: 72rem) {
    .inbox {
      grid-template-columns: 14rem minmax(0, 1fr);
    }
    .rail {
      order: -1;
    }
  }
  @media (pointer: coarse), (max-width: 40rem) {
    .keys {
      display: none;
    }
  }
</style>
