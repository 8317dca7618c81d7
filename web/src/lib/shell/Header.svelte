<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import { signInLink } from '$lib/query';
  import Icon from '$lib/ui/Icon.svelte';
  import NavLinks from '$lib/ui/NavLinks.svelte';
  import { shell } from './data';
  import Logo from './Logo.svelte';
  import MemberMenu from './MemberMenu.svelte';

  const { site, viewer } = $derived(shell());
  const path: string = $derived(page.url.pathname);
  const sections = $derived(
    site.header.map((link) => ({
      ...link,
      current: link.paths ? new RegExp(link.paths).test(path) : link.href === path,
    })),
  );
  const signingIn = $derived(path === '/login' || path === '/register');
</script>

<header>
  <div class="container">
    <a class="brand plain" href="/">
      {#if site.logo}<picture class={site.darkLogo ? '' : 'plated'}>
          <source media="(prefers-color-scheme: dark)" srcset={site.darkLogo} /><img
            src={site.logo}
            alt=""
            height="24"
          />
        </picture>{:else}<Logo />{/if}
      <span class="truncate">{site.name}</span>
    </a>
    <nav class="nav-list" aria-label={t('site:nav.main')}><NavLinks items={sections} /></nav>
    <div class="tools">
      {#if path !== '/search'}
        <form action="/search" role="search">
          <Icon name="search" />
          <input
            type="search"
            name="q"
            aria-label={t('site:nav.search_site')}
            placeholder={t('site:nav.search')}
          />
        </form>
        <a class="button quiet square search" href="/search" aria-label={t('site:nav.search')}>
          <Icon name="search" />
        </a>
      {/if}
      {#if viewer}
        <MemberMenu {viewer} />
      {:else}
        <a
          class="button quiet"
          href={signInLink(signingIn ? (page.url.searchParams.get('next') ?? '/') : undefined)}
        >
          {t('site:nav.sign_in')}
        </a>
        {#if site.open}<a class="button" href="/register">{t('site:nav.register')}</a>{/if}
      {/if}
    </div>
  </div>
</header>

<style>
  header {
    border-bottom: var(--border);
    background: var(--surface);
  }
  .container {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    padding-block: var(--space-2);
  }
  .brand {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    max-width: 16rem;
    font-size: 1rem;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  picture {
    flex: none;
  }
  img {
    display: block;
    max-width: 6rem;
    object-fit: contain;
  }
  /* A logo that was made for a light page keeps one behind it. */
  @media (prefers-color-scheme: dark) {
    .plated {
      padding: 2px 4px;
      border-radius: var(--radius);
      background: white;
    }
  }
  /* On a phone it is one row that slides. */
  nav {
    grid-area: 2 / 1 / 3 / 3;
    flex-wrap: nowrap;
    overflow-x: auto;
    margin: -4px calc(-1 * var(--space-4));
    padding: 4px var(--space-4);
    white-space: nowrap;
    scrollbar-width: none;
  }
  .tools {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    white-space: nowrap;
  }
  form {
    position: relative;
    display: none;
    margin-inline-end: var(--space-2);
    color: var(--text-muted);
  }
  form :global(.icon) {
    position: absolute;
    top: calc(50% - 0.57em);
    inset-inline-start: 0.625rem;
  }
  input {
    width: 14rem;
    padding-inline-start: 2rem;
    border-color: var(--line);
    background: var(--page);
  }
  @media (min-width: 44rem) {
    .container {
      grid-template-columns: auto minmax(0, 1fr) auto;
      column-gap: var(--space-5);
      padding-block: 0.625rem;
    }
    nav {
      grid-area: auto;
      flex-wrap: wrap;
      overflow: visible;
      margin: 0;
      padding: 0;
    }
  }
  @media (min-width: 62rem) {
    form {
      display: block;
    }
    .search {
      display: none;
    }
  }
</style>
