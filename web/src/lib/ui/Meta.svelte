<script lang="ts">
  import { page } from '$lib/host';
  import { shell } from '$lib/shell/data';
  import type { PageMeta } from './types';

  let { title, description, canonical, feed, type = 'website', noindex = false }: PageMeta = $props();

  const { site, origin, locale } = $derived(shell());
  const address = $derived(origin + (canonical ?? page.url.pathname));
  const inLanguage = (code: string): string => `${address}${address.includes('?') ? '&' : '?'}lang=${code}`;
  const own = $derived(page.url.searchParams.has('lang') ? inLanguage(locale) : address);
</script>

<svelte:head>
  <title>{title === site.name ? title : `${title} · ${site.name}`}</title>
  {#if noindex}<meta name="robots" content="noindex" />{/if}
  {#if description}
    <meta name="description" content={description} />
    <meta property="og:description" content={description} />
  {/if}
  <link rel="canonical" href={own} />
  {#each shell().languages as { code } (code)}
    <link rel="alternate" hreflang={code} href={inLanguage(code)} />
  {/each}
  <link rel="alternate" hreflang="x-default" href={address} />
  {#if site.feeds}
    <link
      rel="alternate"
      type="application/atom+xml"
      title={feed ? title : site.name}
      href={feed ?? '/feed.xml'}
    />
  {/if}
  <meta property="og:title" content={title} />
  <meta property="og:type" content={type} />
  <meta property="og:url" content={own} />
  <meta property="og:site_name" content={site.name} />
</svelte:head>
