<script lang="ts">
  import { t } from '$lib/i18n';
  import { here } from '$lib/query';
  import Icon from '$lib/ui/Icon.svelte';
  import { shell } from './data';

  const { languages, locale, site, viewer } = $derived(shell());
</script>

<footer class="container">
  <div class="spread">
    <div class="meta" data-sveltekit-reload>
      {#each site.footer as { href, label } (href)}<a class="plain" {href}>{label}</a>{/each}
      <span>{t('site:footer.powered')}</span>
    </div>
    {#if languages.length > 1}<nav class="meta" aria-label={t('site:footer.language')} data-sveltekit-reload>
        <Icon name="globe" />
        {#each languages as { code, name } (code)}
          <!-- A language chosen in the account outranks the cookie that a link sets, so it is changed there. -->
          {#if viewer?.locale}
            <form method="POST" action="/language">
              <input type="hidden" name="next" value={here({ lang: null })} />
              <button name="locale" value={code} lang={code} aria-current={code === locale}>{name}</button>
            </form>
          {:else}
            <a
              class="plain"
              href={here({ lang: code })}
              lang={code}
              hreflang={code}
              aria-current={code === locale}
            >
              {name}
            </a>
          {/if}
        {/each}
      </nav>{/if}
  </div>
</footer>

<style>
  .spread {
    padding-block: var(--space-4) var(--space-5);
    border-top: var(--border);
  }
  a,
  button {
    padding: var(--space-1) 0;
    border: 0;
    background: none;
  }
  [aria-current='true'] {
    color: var(--text);
    font-weight: 500;
  }
</style>
