<script lang="ts">
  import type { Snippet } from 'svelte';
  import Marked from './Marked.svelte';
  import type { Highlights } from './types';

  interface Props {
    href: string;
    hit: {
      title: string;
      title_highlights: Highlights;
      snippet: string;
      highlights: Highlights;
      heading_text?: string | null;
    };
    lang?: string;
    children?: Snippet;
  }

  let { href, hit, lang, children }: Props = $props();
</script>

<li {lang}>
  <a class="plain" {href}>
    <Marked text={hit.title} highlights={hit.title_highlights} />{hit.heading_text
      ? ` › ${hit.heading_text}`
      : ''}
  </a>
  {#if hit.snippet !== hit.title}
    <p><Marked text={hit.snippet} highlights={hit.highlights} /></p>
  {/if}
  {@render children?.()}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }
  a {
    font-size: var(--text-read);
    font-weight: 550;
  }
  p {
    color: var(--text-muted);
  }
</style>
