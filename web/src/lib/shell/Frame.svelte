<!-- What stands around every page. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { page } from '$lib/host';
  import { collectFormIds } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';
  import Island from '$lib/islands/Island.svelte';
  import Script from '$lib/islands/Script.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import Footer from './Footer.svelte';
  import Header from './Header.svelte';
  import Outcome from './Outcome.svelte';
  import Unanswered from './Unanswered.svelte';

  let { children }: { children: Snippet } = $props();

  const { site, banner, viewer } = $derived(page.data.shell);
  const isPanel = $derived(page.route?.id === '/embed');
  const islandWords = $derived(page.error ? undefined : page.data.islandWords);
  const formIds = collectFormIds();
</script>

<svelte:head>
  <link rel="stylesheet" href="/theme/{site.colour.slice(1)}.css" />
  <link rel="icon apple-touch-icon" href={site.icon} />
</svelte:head>

{#if !isPanel}
  <a class="button skip" href="#stoa-main">{t('site:skip')}</a>
  <Header />
{/if}
{#if banner && !isPanel}
  <aside class="banner" aria-label={t('site:page.banner')}><Prose {...banner} compact /></aside>
{/if}
<main id="stoa-main" class="container" tabindex="-1">
  {#if viewer?.two_step_due}
    <div class="due">
      <Notice kind="warning"><a href="/account/two-step">{t('site:two_step_due')}</a></Notice>
    </div>
  {/if}
  {@render children()}
  <Unanswered {formIds} />
  {#if islandWords}
    <Island name="Outcome" of={Outcome} props={{}} />
  {:else}
    <Outcome />
  {/if}
</main>
{#if !isPanel}<Footer />{/if}
{#if islandWords}<Script words={islandWords} />{/if}

<style>
  :global(#stoa-app) {
    display: flex;
    flex-direction: column;
    min-height: 100dvh;
  }
  main {
    flex: 1;
    padding-block: clamp(1.25rem, 3vw, var(--space-6)) var(--space-7);
  }
  .banner {
    padding: var(--space-2) var(--space-4);
    border-bottom: var(--border);
    background: var(--accent-soft);
    text-align: center;
  }
  .banner :global(.prose) {
    font-size: var(--text-md);
    line-height: 1.4;
  }
  .due {
    margin-block-end: var(--space-5);
  }
  .skip {
    position: absolute;
    z-index: 40;
    top: var(--space-2);
    inset-inline-start: var(--space-2);
  }
  .skip:not(:focus) {
    top: -10rem;
  }
</style>
