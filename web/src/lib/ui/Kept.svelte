<!-- A part of a reading page whose HTML the server keeps for all who would get the same: see server/kept.ts. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import { page } from '$lib/host';

  interface Given {
    of: Component<Props>;
    props: Props;
    /** The time that it shows, as so long ago. */
    time?: string;
  }

  let { of: Part, props, time }: Given = $props();
</script>

{#if page.keptHtml}{@html page.keptHtml(Part, props, time)}{:else}<Part {...props} />{/if}
