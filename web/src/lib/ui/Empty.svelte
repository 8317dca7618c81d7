<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';
  import type { IconName } from './icons';

  let { title, icon = 'inbox', children }: { title: string; icon?: IconName; children?: Snippet } = $props();
</script>

<div class="empty">
  <Icon name={icon} />
  <strong>{title}</strong>
  {@render children?.()}
</div>
