<script lang="ts">
  import type { WorkflowView } from '$backend/features/forum/workflows/index';
  import { formatBytes } from '$lib/format';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import WorkflowGraph from './WorkflowGraph.svelte';

  let { workflow }: { workflow: WorkflowView } = $props();

  const TOOLS: Record<string, string> = { n8n: 'n8n', 'node-red': 'Node-RED', comfyui: 'ComfyUI' };
  const { drawing, redactions } = $derived(workflow);
  const nextOf = (index: number): string =>
    drawing.edges
      .filter(({ from }) => from === index)
      .map(({ to }) => drawing.nodes[to]?.label)
      .join(', ');
</script>

<section class="card rows" aria-label={t('workflows:title')}>
  <div class="spread">
    <p class="meta">
      <span class="badge purple"><Icon name="workflow" />{TOOLS[workflow.format] ?? 'JSON'}</span>
      <span>{t('workflows:nodes', { count: workflow.node_count })}</span>
      <span>{formatBytes(workflow.size)}</span>
    </p>
    <a class="button small" href="/api/v1/workflows/{workflow.post_id}/download" download>
      <Icon name="download" />{t('workflows:download')}
    </a>
  </div>

  {#if drawing.nodes.length > 0}
    <!-- Spread, because Svelte's check does not know that a region which scrolls must take the focus. -->
    <div class="canvas" role="group" aria-label={t('workflows:graph')} {...{ tabindex: 0 }}>
      <WorkflowGraph {drawing} />
    </div>
    {#if drawing.omitted > 0}<p class="muted small">
        {t('workflows:omitted', { count: drawing.omitted })}
      </p>{/if}
    <details class="small">
      <summary>{t('workflows:as_list')}</summary>
      <ul class="stack tight">
        {#each drawing.nodes as node, index (node)}
          {const next = $derived(nextOf(index))}
          <li>
            {node.label}
            {#if next}<span class="muted">→ {next}</span>{/if}
          </li>
        {/each}
      </ul>
    </details>
  {:else}
    <p class="muted small">{t('workflows:no_graph')}</p>
  {/if}

  {#if redactions.length > 0}
    <details class="small" open={redactions.length <= 5}>
      <summary>{t('workflows:replaced', { count: redactions.length })}</summary>
      <ul class="stack tight">
        {#each redactions as redaction (redaction)}
          <li class="meta">
            <span class="badge amber">{t(`workflows:kind.${redaction.kind}`)}</span>
            <span class="mono">{redaction.path}</span>
            <span>{t('workflows:line', { line: redaction.line })}</span>
          </li>
        {/each}
      </ul>
      <p class="muted">{t('workflows:fill_in')}</p>
    </details>
  {:else}
    <p class="muted small">{t('workflows:none_replaced')}</p>
  {/if}
</section>

<style>
  .canvas {
    max-height: 40rem;
    padding-inline: 0;
    overflow: auto;
    background: var(--sunken);
  }
  summary {
    cursor: pointer;
    font-weight: 500;
  }
  details > :not(summary) {
    margin-top: var(--space-3);
    overflow-wrap: anywhere;
  }
</style>
