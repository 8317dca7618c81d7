<script lang="ts">
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page title={t('admin:forms')} description={t('forms:lead')} width="text" noindex>
  {#each data.places as { slug, name, kinds } (slug)}
    <section class="stack tight">
      {#if data.places.length > 1}<h2>{name}</h2>{/if}
      <ul class="card rows">
        {#each kinds as { kind, count } (kind)}
          <li class="spread">
            <a href="/admin/forms/{slug}/{kind}">{t(`site:kind.${kind}`)}</a>
            <span class="muted small">{count ? t('forms:field_count', { count }) : t('forms:none')}</span>
          </li>
        {/each}
      </ul>
    </section>
  {/each}
</Page>
