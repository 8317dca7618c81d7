<script lang="ts">
  import { t } from '$lib/i18n';
  import { manualLink, markdownLink, pageLink } from '$lib/documents/manual/addresses';
  import { hasChoices } from '$lib/documents/manual/branches';
  import Contents from '$lib/documents/manual/Contents.svelte';
  import LanguageNotice from '$lib/documents/manual/LanguageNotice.svelte';
  import Outline from '$lib/documents/manual/Outline.svelte';
  import PageEnd from '$lib/documents/manual/PageEnd.svelte';
  import PageFacts from '$lib/documents/manual/PageFacts.svelte';
  import ReleaseNotice from '$lib/documents/manual/ReleaseNotice.svelte';
  import Switches from '$lib/documents/manual/Switches.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Meta from '$lib/ui/Meta.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { view } = $derived(data);
  const { slug, sections, headings, locale, switches } = $derived(view);
  const section = $derived(sections.find(({ items }) => items.some((item) => item.slug === slug)));
  const trail = $derived([
    section?.title,
    ...(section?.items.find((item) => item.slug === slug)?.groups ?? []),
  ]);
  const other = $derived(switches.languages.find(({ code }) => code !== view.requested_locale));
  const current = $derived(switches.releases.find(({ state }) => state === 'current'));
  const home = $derived(
    switches.manuals.length + switches.releases.length > 2
      ? manualLink(switches.manual, current?.name === switches.release ? undefined : switches.release)
      : '/docs',
  );
</script>

<Meta
  title={view.title}
  description={view.description}
  canonical={pageLink(current?.slug ?? slug)}
  type="article"
/>
<svelte:head><link rel="alternate" type="text/markdown" href={markdownLink(slug, locale)} /></svelte:head>

<div class="manual">
  <div class="pages rail"><Contents {sections} current={slug} /></div>
  <details class="pages folded">
    <summary><Icon name="menu" />{t('docs:pages')}</summary>
    <Contents {sections} current={slug} />
  </details>

  <article class="stack">
    {#if hasChoices(switches)}<Switches {switches} />{/if}
    <div>
      <div class="spread">
        <div class="meta breadcrumbs">
          <a class="plain" href={home}>
            {switches.manuals.find(({ key }) => key === switches.manual)?.title}
          </a><span>{trail.join(' / ')}</span>
        </div>
        {#if other && !hasChoices(switches)}<a
            class="button small quiet"
            href="{pageLink(slug)}?lang={other.code}"
            lang={other.code}
            hreflang={other.code}
          >
            <Icon name="globe" />{other.name}
          </a>{/if}
      </div>
      <h1 lang={locale}>{view.title}</h1>
    </div>
    <PageFacts {view} />
    <ReleaseNotice {switches} />
    <LanguageNotice {view} />
    {#if headings.length > 1}
      <details class="outline folded">
        <summary><Icon name="list" />{t('docs:on_this_page')}</summary>
        <Outline {headings} lang={locale} />
      </details>
    {/if}
    <Prose html={view.html} lang={locale} />
    <PageEnd {view} />
  </article>

  {#if headings.length > 1}
    <nav class="outline rail" aria-label={t('docs:on_this_page')}>
      <p class="eyebrow">{t('docs:on_this_page')}</p>
      <Outline {headings} lang={locale} />
    </nav>
  {/if}
</div>

<style>
  .manual {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-4) var(--space-6);
  }
  h1 {
    font-size: 1.75rem;
  }
  .rail {
    position: sticky;
    top: var(--space-4);
    display: none;
    overflow-y: auto;
    max-height: calc(100dvh - 2 * var(--space-4));
    padding: 2px;
    scrollbar-width: thin;
  }
  .folded {
    padding-inline: var(--space-3);
    border: var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .folded[open] {
    padding-bottom: var(--space-2);
  }
  summary {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--control);
    font-weight: 500;
    list-style: none;
    cursor: pointer;
  }
  @media (min-width: 56rem) {
    .manual {
      grid-template-columns: 13.5rem minmax(0, 1fr);
    }
    .pages.rail {
      display: block;
    }
    .pages.folded {
      display: none;
    }
  }
  @media (min-width: 74rem) {
    .manual {
      grid-template-columns: 13.5rem minmax(0, 1fr) 12rem;
    }
    .outline.rail {
      display: block;
    }
    .outline.folded {
      display: none;
    }
  }
</style>
