<script lang="ts">
  import { t } from '$lib/i18n';
  import Empty from '$lib/ui/Empty.svelte';
  import Section from '$lib/ui/Section.svelte';
  import { parametersOf, searchAddress } from './address';
  import Answers from './Answers.svelte';
  import Hit from './Hit.svelte';
  import PostHits from './PostHits.svelte';
  import type { Filters, Results } from './types';

  let { query, filters, results }: { query: string; filters: Filters; results: Results } = $props();

  const filtered = $derived(Object.values(filters).some(Boolean));
  const remark = $derived(
    results.truncated
      ? t('search:truncated')
      : results.matching === 'exact'
        ? undefined
        : t(`search:${results.matching}`),
  );
</script>

{#snippet ask()}
  <a class="button" href="/new?{parametersOf({ kind: 'question', title: query.slice(0, 200) })}">
    {t('search:ask')}
  </a>
{/snippet}

{#if results.answers.length > 0}
  <Section title={t('answers:title')}>
    <Answers answers={results.answers} action={searchAddress(query, filters)} />
  </Section>
{/if}

{#if results.docs.length > 0 && !filtered}
  <Section title={t('search:manual')}>
    <ul class="card rows">
      {#each results.docs as page (page.slug)}
        <Hit href={page.url.slice(new URL(page.url).origin.length)} hit={page} lang={page.locale} />
      {/each}
    </ul>
  </Section>
{/if}

{#if results.items.length > 0}
  <Section
    title={results.truncated ? t('search:posts') : t('search:total', { count: results.total })}
    description={remark}
  >
    <PostHits posts={results.items} />
  </Section>
  {#if results.answers.length === 0 && results.matching === 'partial' && !filtered}<p>{@render ask()}</p>{/if}
{:else}
  <Empty title={t('search:none')} icon="search">
    <p>{t(filtered ? 'search:none_filtered' : 'search:none_hint')}</p>
    {#if filtered}
      <a class="button" href={searchAddress(query, {})}>{t('search:clear_filters')}</a>
    {:else}
      {@render ask()}
    {/if}
  </Empty>
{/if}
