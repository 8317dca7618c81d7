<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';
  import type { IconName } from './icons';

  interface Props {
    label: string;
    /** Shown in place of the label, which is then for screen readers. */
    icon?: IconName;
    trigger?: Snippet;
    class?: string;
    align?: 'start' | 'end';
    children: Snippet;
  }

  let { label, icon, trigger, class: look = 'quiet small', align = 'end', children }: Props = $props();
</script>

<details class="menu {align}">
  <summary class="button {look}" aria-label={icon || trigger ? label : undefined}>
    {#if trigger}
      {@render trigger()}
    {:else if icon}
      <Icon name={icon} />
    {:else}
      {label}<Icon name="chevron-down" />
    {/if}
  </summary>
  <div>{@render children()}</div>
</details>
