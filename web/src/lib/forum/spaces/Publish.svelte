<!-- It appears once the form has come back saying to whom a change would show things. -->
<script lang="ts">
  import { enclosingFailure, type Failure } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';

  const failure = enclosingFailure();

  let box = $state<HTMLInputElement | null>();
  let outdated = $state.raw<Failure>();

  /** Another choice may mean other people, so the form has to be refused afresh, with their names. */
  function withdraw({ target }: Event): void {
    const isChoice = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (box && isChoice && target !== box && target.form === box.form) outdated = failure();
  }
</script>

<svelte:document oninput={withdraw} />

<!-- A plain box, so that no draft or later form keeps it ticked. -->
{#key failure()}
  {#if failure()?.fields.publish && failure() !== outdated}
    <label class="choice">
      <input bind:this={box} type="checkbox" name="_publish" value={failure()?.choicesKey} />{t('site:space.publish')}
    </label>
  {/if}
{/key}
