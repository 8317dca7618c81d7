<!-- A form that is only a button. The layout shows its notice or its error. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { submitInPlace } from './enhance';

  interface Props extends HTMLButtonAttributes {
    action: string;
    values?: Record<string, string | number | boolean>;
  }

  let { action, values = {}, children, ...attributes }: Props = $props();
</script>

<form method="POST" {action} {@attach submitInPlace}>
  {#each Object.entries(values) as [name, value] (name)}
    <input type="hidden" {name} value={String(value)} />
  {/each}
  <button class="button" {...attributes}>{@render children?.()}</button>
</form>
