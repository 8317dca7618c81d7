<script lang="ts">
  import type { Highlights } from './types';

  let { text, highlights }: { text: string; highlights: Highlights } = $props();

  const cuts = $derived([0, ...highlights.flatMap(({ start, end }) => [start, end])]);
  const pieces = $derived(cuts.map((from, index) => text.slice(from, cuts[index + 1])));
</script>

{#each pieces as piece, index (index)}{#if index % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}
