<!-- A space's colour: a square, or a lock if it is private. -->
<script lang="ts">
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';

  let { space }: { space: { colour: string; private: boolean } } = $props();
</script>

<span class={['mark', space.colour]}>
  {#if space.private}
    <Icon name="lock" /><span class="visually-hidden">{t('site:space.private')}</span>
  {:else}
    <span class="square"></span>
  {/if}
</span>

<style>
  .mark {
    position: relative;
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 1.15em;
    height: 1.15em;
    color: var(--tone);
    vertical-align: -0.2em;
  }
  .square {
    width: 0.65em;
    height: 0.65em;
    border-radius: 2px;
    background: currentColor;
  }
</style>
