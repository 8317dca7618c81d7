<script lang="ts">
  import { formatNumber } from '$lib/format';
  import type { Tone } from './types';

  interface Props {
    title: string;
    /** One for each bar. */
    labels: string[];
    /** Several series are stacked. */
    series: { name: string; values: number[]; tone?: Tone }[];
    format?: (value: number) => string;
  }

  let { title, labels, series, format = formatNumber }: Props = $props();

  const toneOf = (index: number): Tone => series[index]?.tone ?? (index === 0 ? 'accent' : 'amber');
  const sumOf = (bar: number, count = series.length): number =>
    series.slice(0, count).reduce((sum, { values }) => sum + (values[bar] ?? 0), 0);
  const highest = $derived(Math.max(0, ...labels.map((_, bar) => sumOf(bar))));
  const scale = $derived(100 / (highest || 1));
</script>

<figure class="stack tight">
  <figcaption class="spread">
    <strong>{title}</strong>
    {#if series.length > 1}
      <span class="meta">
        {#each series as { name }, index (name)}<span class="key {toneOf(index)}">{name}</span>{/each}
      </span>
    {/if}
  </figcaption>
  <div aria-hidden="true">
    <span class="count">{format(highest)}</span>
    <svg viewBox="0 0 {labels.length || 1} 100" preserveAspectRatio="none">
      {#each series as { name, values }, index (name)}
        {#each values as value, bar (bar)}
          <rect
            class={toneOf(index)}
            x={bar + 0.15}
            y={100 - sumOf(bar, index + 1) * scale}
            width="0.7"
            height={value * scale}
          >
            <title>{labels[bar]} · {name}: {format(value)}</title>
          </rect>
        {/each}
      {/each}
    </svg>
    <div class="spread count"><span>{labels[0]}</span><span>{labels.at(-1)}</span></div>
  </div>
  <ul class="visually-hidden">
    {#each labels as label, bar (bar)}
      <li>{label}: {series.map(({ name, values }) => `${name} ${format(values[bar] ?? 0)}`).join(', ')}</li>
    {/each}
  </ul>
</figure>

<style>
  svg {
    display: block;
    width: 100%;
    height: 8rem;
    margin-bottom: var(--space-1);
    border-top: 1px dashed var(--line);
    border-bottom: 1px solid var(--line-strong);
  }
  rect {
    fill: var(--tone);
    opacity: 0.85;
  }
  rect:hover {
    opacity: 1;
  }
  .key::before {
    content: '';
    display: inline-block;
    width: 0.6em;
    height: 0.6em;
    margin-inline-end: 0.4em;
    border-radius: 2px;
    background: var(--tone);
  }
</style>
