<!-- A page in its frame, where SvelteKit does not put the two together. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import Frame from './Frame.svelte';

  let { Page, props }: { Page: Component<Props>; props: Props } = $props();
</script>

<Frame><Page {...props} /></Frame>
