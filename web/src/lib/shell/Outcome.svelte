<!-- Says how the last action went, where no Form on the page does. -->
<script lang="ts">
  import { lastOutcome } from '$lib/forms/outcome';
  import Unsent from '$lib/forms/Unsent.svelte';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';

  let { formIds }: { formIds: string[] } = $props();

  const outcome = $derived(lastOutcome());
  // A form that was posted without a script may be gone from the page that answers, as when its thread was locked.
  const posted = lastOutcome();
  const homeless = $derived(outcome === posted && posted.formId && !formIds.includes(posted.formId));
</script>

{#key outcome}
  {#if outcome.failure && homeless}
    <section class="page text stack">
      <Notice kind="error">{outcome.failure.message}</Notice>
      {#if outcome.failure.values._long}<Unsent values={outcome.failure.values} />{/if}
    </section>
  {:else if outcome.failure && !outcome.formId}
    <div><Notice kind="error">{outcome.failure.message}</Notice></div>
  {:else if outcome.notice}
    <div><Notice kind="success">{t(outcome.notice)}</Notice></div>
  {/if}
{/key}

<style>
  section {
    margin: var(--space-5) 0 0;
  }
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
