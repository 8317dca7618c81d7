<script lang="ts">
  import { t } from '$lib/i18n';
  import Section from '$lib/ui/Section.svelte';
</script>

<Section title={t('search:tips.title')}>
  <dl class="facts">
    {#each ['words', 'phrase', 'exclude', 'paste'] as tip (tip)}
      <dt><code>{t(`search:tips.${tip}.example`)}</code></dt>
      <dd>{t(`search:tips.${tip}.meaning`)}</dd>
    {/each}
  </dl>
</Section>
