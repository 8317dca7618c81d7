<script lang="ts">
  import { page } from '$app/state';
  import { t } from '$lib/i18n';
  import Meta from '$lib/ui/Meta.svelte';

  const cause = $derived([400, 403, 404, 429].includes(page.status) ? page.status : 'other');
  const title = $derived(t(`site:error.${cause}`));
</script>

<Meta {title} noindex />
<div class="page narrow stack">
  <div class="stack tight">
    <p class="eyebrow mono">{page.status}</p>
    <h1>{title}</h1>
    <p class="muted">{cause === 404 ? t('site:error.404_hint') : page.error?.message}</p>
  </div>
  <div class="cluster">
    <a class="button primary" href="/">{t('site:error.home')}</a>
    <a class="button" href="/search">{t('site:nav.search')}</a>
  </div>
</div>
