<!-- A form that was posted without a script may be gone from the page that answers, as when its thread was locked. -->
<script lang="ts">
  import { lastOutcome } from '$lib/forms/outcome';
  import Unsent from '$lib/forms/Unsent.svelte';
  import Notice from '$lib/ui/Notice.svelte';

  let { formIds }: { formIds: Set<string> } = $props();

  const posted = lastOutcome();
  const { failure, formId } = posted;
</script>

{#if failure && formId && lastOutcome() === posted && !formIds.has(formId)}
  <section class="page text stack">
    <Notice kind="error">{failure.message}</Notice>
    {#if failure.values._long}<Unsent values={failure.values} />{/if}
  </section>
{/if}

<style>
  section {
    margin: var(--space-5) 0 0;
  }
</style>
