<!-- A form that is only a button. The layout shows its notice or its error. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    action: string;
    values?: Record<string, string | number | boolean>;
  }

  let { action, values = {}, children, ...attributes }: Props = $props();
</script>

<form method="POST" {action} data-in-place>
  {#each Object.entries(values) as [name, value] (name)}
    <input type="hidden" {name} value={String(value)} />
  {/each}
  <button class="button" {...attributes}>{@render children?.()}</button>
</form>
