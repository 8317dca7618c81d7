<script lang="ts">
  import { page } from '$app/state';
  import Unsent from '$lib/forms/Unsent.svelte';
  import { t } from '$lib/i18n';
  import { here } from '$lib/query';
  import Meta from '$lib/ui/Meta.svelte';

  const cause = $derived([400, 401, 403, 404, 413, 429, 503].includes(page.status) ? page.status : 'other');
  const hints: Record<string, string> = { 401: 'site:unsent.signed_out', 404: 'site:error.404_hint' };
  const hint = $derived(hints[cause]);
  const title = $derived(t(`site:error.${cause}`));
</script>

<Meta {title} noindex />
<div class="page narrow stack">
  <div class="stack tight">
    <p class="eyebrow mono">{page.status}</p>
    <h1>{title}</h1>
    <p class="muted">{hint ? t(hint) : page.error?.message}</p>
  </div>
  {#if page.error?.unsent}
    <Unsent values={page.error.unsent} />
  {:else if cause === 413}
    <p>{t('site:error.413_hint')}</p>
  {:else if cause === 429 || cause === 503}
    <p><a class="button primary" href={here()} data-sveltekit-reload>{t('site:error.again')}</a></p>
  {:else}
    <div class="cluster">
      <a class="button primary" href="/">{t('site:error.home')}</a>
      <a class="button" href="/search">{t('site:nav.search')}</a>
    </div>
  {/if}
</div>
