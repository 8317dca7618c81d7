<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, columns, children }: { label: string; columns: string[]; children: Snippet } = $props();

  // On a phone the table scrolls inside this box, which the keyboard must be able to do too.
  const scrollable = { role: 'group', tabindex: 0 };
</script>

<div class="table" aria-label={label} {...scrollable}>
  <table>
    <thead>
      <tr>
        {#each columns as column, index (index)}
          {#if column}<th scope="col">{column}</th>{:else}<td></td>{/if}
        {/each}
      </tr>
    </thead>
    <tbody>{@render children()}</tbody>
  </table>
</div>
