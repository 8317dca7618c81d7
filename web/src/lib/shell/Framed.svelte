<!-- A page in its frame, where SvelteKit does not put the two together. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import Frame from './Frame.svelte';

  let { Page, props }: { Page: Component<object>; props: object } = $props();
</script>

<Frame><Page {...props} /></Frame>
