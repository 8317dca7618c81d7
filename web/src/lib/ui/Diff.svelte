<script lang="ts">
  import { t } from '$lib/i18n';
  import { diffRows } from './diff-rows';

  /** A unified diff, as one text or as its lines. */
  let { diff }: { diff: string | string[] } = $props();

  const rows = $derived(diffRows(typeof diff === 'string' ? diff.split('\n') : diff));
</script>

<div class="diff mono">
  {#each rows as { kind, line, before, changed, after }, index (index)}
    <div class={kind}>
      <span class="number" aria-hidden="true">{line}</span>
      {#if kind === 'added'}
        <ins>
          {before}{#if changed}<mark>{changed}</mark>{/if}{after}
        </ins>
      {:else if kind === 'removed'}
        <del>
          {before}{#if changed}<mark>{changed}</mark>{/if}{after}
        </del>
      {:else}
        <span>{before}</span>
      {/if}
    </div>
  {:else}
    <p class="muted">{t('site:no_changes')}</p>
  {/each}
</div>

<style>
  .diff {
    overflow: hidden;
    border: var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    font-size: var(--text-sm);
    line-height: 1.65;
  }
  p {
    padding: var(--space-3);
    font-family: var(--font);
  }
  .diff > div {
    display: grid;
    grid-template-columns: 2.75rem minmax(0, 1fr);
    min-height: 1.65em;
  }
  .diff > div > :last-child {
    position: relative;
    padding-inline: 1.5rem var(--space-2);
    text-decoration: none;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .number {
    color: var(--text-muted);
    text-align: end;
    user-select: none;
  }
  ins::before,
  del::before {
    content: '+';
    position: absolute;
    left: 0.55rem;
    color: var(--tone);
  }
  del::before {
    content: '−';
  }
  .added {
    --tone: var(--green);
  }
  .removed {
    --tone: var(--red);
  }
  .added,
  .removed {
    background: color-mix(in srgb, var(--tone) 10%, var(--surface));
  }
  mark {
    background: color-mix(in srgb, var(--tone) 26%, var(--surface));
  }
  .gap {
    background: var(--sunken);
    color: var(--text-muted);
  }
</style>
