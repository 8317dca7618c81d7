<script lang="ts">
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import { spaceNamed } from './spaces';

  let { spaces, confined }: { spaces: string[]; confined: boolean } = $props();
</script>

{#if confined}
  <span class="badge amber">
    <Icon name="lock" />{spaceNamed(spaces[0])?.name ?? t('connect:space_lost')}
  </span>
{/if}
