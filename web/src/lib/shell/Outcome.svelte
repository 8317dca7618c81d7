<!-- Says how the last action went, where no Form on the page does. -->
<script lang="ts">
  import { lastOutcome } from '$lib/forms/outcome';
  import Notice from '$lib/ui/Notice.svelte';

  const outcome = $derived(lastOutcome());
</script>

{#key outcome}
  {#if outcome.failure && !outcome.formId}
    <div><Notice kind="error">{outcome.failure.message}</Notice></div>
  {:else if outcome.notice}
    <div><Notice kind="success">{outcome.notice}</Notice></div>
  {/if}
{/key}

<style>
  div {
    position: fixed;
    z-index: 30;
    inset: auto var(--space-4) var(--space-5);
    width: fit-content;
    max-width: min(32rem, 100% - 2rem);
    margin-inline: auto;
    border-radius: var(--radius);
    box-shadow: var(--shadow-raised);
    pointer-events: none;
    animation: leave 0s 10s forwards;
  }
  @keyframes leave {
    to {
      visibility: hidden;
    }
  }
</style>
