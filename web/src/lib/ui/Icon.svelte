<script lang="ts">
  import { version } from '$app/environment';
  import type { IconName } from './icons';

  let { name }: { name: IconName } = $props();
</script>

<svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
  <use href="/theme/icons.svg?v={version}#{name}" />
</svg>
