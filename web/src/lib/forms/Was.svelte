<!-- Tells the server what a control held before, so that it applies only what was changed. -->
<script lang="ts">
  import type { Entry } from './entry.svelte';

  let { name, entry }: { name: string; entry: Entry } = $props();
</script>

{#if entry.was}<input type="hidden" name="_was.{name}" value={entry.was} />{/if}
