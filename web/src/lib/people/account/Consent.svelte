<script lang="ts">
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import { t } from '$lib/i18n';
  import { shell } from '$lib/shell/data';

  const pages = $derived(shell().site.agreements);
</script>

{#if pages.length > 0}
  <div>
    <Checkbox name="consent" label={t(`sign-in:consent.${pages.join('_')}`)} required />
    <!-- In another tab, so that what was typed here stays. -->
    <p class="cluster small">
      {#each pages as name (name)}<a href="/{name}" target="_blank">{t(`sign-in:read.${name}`)}</a>{/each}
    </p>
  </div>
{:else}
  <!-- If terms appear while this form is open, the refusal is then about a field of its own. -->
  <input type="hidden" name="consent" value="" />
{/if}

<style>
  p {
    column-gap: var(--space-4);
    padding-inline-start: 1.5rem;
  }
  a {
    padding-block: var(--space-1);
  }
</style>
