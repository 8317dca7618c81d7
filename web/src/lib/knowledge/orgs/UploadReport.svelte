<script lang="ts">
  import { t } from '$lib/i18n';
  import type { Tone } from '$lib/ui/types';
  import { documentLink } from './addresses';
  import type { Uploaded } from './types';

  let { org, uploaded }: { org: string; uploaded: Uploaded[] } = $props();

  /** In the order in which they need a look. */
  const TONES: Record<Uploaded['outcome'], Tone> = {
    failed: 'red',
    skipped: 'amber',
    proposed: 'blue',
    saved: 'green',
    unchanged: 'gray',
  };
  const groups = $derived(
    Object.entries(TONES)
      .map(([outcome, tone]) => ({
        outcome,
        tone,
        files: uploaded.filter((file) => file.outcome === outcome),
      }))
      .filter(({ files }) => files.length > 0),
  );
</script>

<div class="card rows">
  {#each groups as { outcome, tone, files } (outcome)}
    <details open={outcome === 'failed' || files.some(({ kept }) => kept) || uploaded.length <= 20}>
      <summary>
        <span class="badge {tone}">{t(`orgs-documents:outcome.${outcome}`, { count: files.length })}</span>
      </summary>
      {#if outcome === 'skipped'}
        <p class="hint"><a href="/orgs/{org}/imports">{t('orgs-documents:skipped_hint')}</a></p>
      {:else if outcome === 'proposed'}
        <p class="hint"><a href="/orgs/{org}/reviews">{t('orgs-documents:proposed_hint')}</a></p>
      {/if}
      <ul class="stack tight">
        {#each files as { path, message, kept }, index (index)}
          <li>
            {#if outcome === 'saved' || outcome === 'unchanged'}
              <a class="mono small" href={documentLink(org, path)}>{path}</a>
            {:else}
              <span class="mono small">{path}</span>
            {/if}
            {#if message}<p class="field-error">{message}</p>{/if}
            {#if kept}<p class="hint">
                {t('orgs-documents:kept', { name: t(`orgs:classification.${kept}`) })}
              </p>{/if}
          </li>
        {/each}
      </ul>
    </details>
  {/each}
</div>

<style>
  summary {
    min-height: 1.5rem;
    cursor: pointer;
  }
  summary ~ * {
    margin-top: var(--space-2);
    overflow-wrap: anywhere;
  }
</style>
