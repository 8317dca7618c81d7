<script lang="ts">
  import { tick } from 'svelte';
  import { afterNavigate } from '$app/navigation';
  import { api } from '$lib/api';
  import { following } from '$lib/forms/following.svelte';
  import FilterChips from '$lib/forum/board/FilterChips.svelte';
  import FilterMenu from '$lib/forum/board/FilterMenu.svelte';
  import { t } from '$lib/i18n';
  import { parametersOf, searchAddress } from '$lib/search/address';
  import Facets from '$lib/search/Facets.svelte';
  import Findings from '$lib/search/Findings.svelte';
  import Tips from '$lib/search/Tips.svelte';
  import type { Results } from '$lib/search/types';
  import Icon from '$lib/ui/Icon.svelte';
  import Meta from '$lib/ui/Meta.svelte';
  import PageHeader from '$lib/ui/PageHeader.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import SpaceMenu from '$lib/forum/spaces/SpaceMenu.svelte';
  import type { PageProps, Snapshot } from './$types';

  const PAUSE_MS = 180;

  let { data }: PageProps = $props();

  // Typing overrides it, until the address asks for something else.
  const typed = following(() => data.q);
  let whileTyping = $state.raw<{ q: string; results?: Results }>();
  const shown = $derived(whileTyping ?? { q: data.q, results: data.results });

  let box = $state<HTMLInputElement>();
  afterNavigate(({ type }) => {
    if (!data.q && type !== 'popstate') box?.focus({ preventScroll: true });
  });

  // Results that came while typing are asked for again after Back or a reload. Only then is there a place to return to.
  let place: number | undefined;
  export const snapshot: Snapshot<{ text: string; top: number }> = {
    capture: () => ({ text: typed.value, top: scrollY }),
    restore({ text, top }) {
      typed.value = text;
      place = text === data.q ? undefined : top;
    },
  };

  $effect(() => {
    const q = typed.value;
    if (q === data.q || q.trim() === '') {
      whileTyping = q === data.q ? undefined : { q };
      return;
    }
    const overtaken = new AbortController();
    const timer = setTimeout(async () => {
      // If this fails the last results stay, and submitting the form tells why.
      const results = await api(
        'post_search_preview',
        { query: q, ...data.filters },
        { signal: overtaken.signal },
      ).catch(() => undefined);
      if (!results || overtaken.signal.aborted) return;
      whileTyping = { q, results };
      await tick();
      if (place) scrollTo({ top: place, behavior: 'instant' });
      place = undefined;
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      overtaken.abort();
    };
  });
</script>

<Meta
  title={data.results ? t('search:title_for', { query: data.q.slice(0, 80) }) : t('search:title')}
  noindex
/>
<div class="page stack">
  <PageHeader title={t('search:title')} />
  <form action="/search" role="search" data-sveltekit-keepfocus>
    <input
      type="search"
      name="q"
      bind:this={box}
      bind:value={typed.value}
      aria-label={t('search:label')}
      placeholder={t('search:placeholder')}
      autocomplete="off"
    />
    {#each parametersOf(data.filters) as [name, value] (name)}<input type="hidden" {name} {value} />{/each}
    <button class="button primary"><Icon name="search" />{t('search:submit')}</button>
  </form>
  <p class="visually-hidden" role="status">
    {shown.results ? t('search:total', { count: shown.results.total }) : ''}
  </p>

  {#if shown.results}
    {const found = $derived({ query: shown.q, filters: data.filters, results: shown.results })}
    {const next = $derived(shown.results.next_cursor)}
    <div class="with-aside">
      <div class="filters"><Facets {...found} /></div>
      <div class="stack">
        <div class="cluster">
          <SpaceMenu align="start" address={(space) => searchAddress(shown.q, { ...data.filters, space })} />
          <FilterMenu
            filters={data.filters}
            kept={{ q: shown.q }}
            sorts={['active', 'new', 'top', 'oldest']}
            align="start"
          />
          <FilterChips
            filters={data.filters}
            except={['kind', 'status', 'tag']}
            without={(name) => searchAddress(shown.q, { ...data.filters, [name]: undefined })}
          />
        </div>
        <Findings {...found} />
        {#if shown.q === data.q}
          <Pager {next} />
        {:else if next}
          <a class="button more" href={searchAddress(shown.q, data.filters, next)}>
            {t('site:pager.next')}<Icon name="arrow-right" />
          </a>
        {/if}
      </div>
    </div>
  {:else}
    <Tips />
  {/if}
</div>

<style>
  form {
    display: flex;
    gap: var(--space-2);
  }
  input {
    flex: 1;
    min-width: 0;
  }
  .more {
    align-self: end;
  }
  @media (min-width: 56rem) {
    form {
      margin-inline-end: calc(16rem + var(--space-7));
    }
    .filters {
      order: 1;
    }
  }
</style>
