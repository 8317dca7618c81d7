<script lang="ts">
  import CopyButton from './CopyButton.svelte';

  let { code, label, id }: { code: string; label?: string; id?: string } = $props();
  let source = $state<HTMLElement>();
</script>

<figure class="stack tight">
  {#if label}<figcaption class="small muted">{label}</figcaption>{/if}
  <div class="code-block">
    <pre class="wrap"><code {id} bind:this={source}>{code}</code></pre>
    <CopyButton text={code} {source} />
  </div>
</figure>
