<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  const looks = {
    info: { tone: 'blue', icon: 'info' },
    success: { tone: 'green', icon: 'check-circle' },
    warning: { tone: 'amber', icon: 'alert' },
    error: { tone: 'red', icon: 'alert' },
  } as const;

  let { kind = 'info', children }: { kind?: keyof typeof looks; children: Snippet } = $props();
</script>

<div class="notice {looks[kind].tone}" role={kind === 'error' ? 'alert' : 'status'}>
  <Icon name={looks[kind].icon} />
  <div>{@render children()}</div>
</div>
